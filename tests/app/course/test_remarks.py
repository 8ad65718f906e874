"""What a lesson says about an answer or a task is true of it."""

import pytest

from driver import words
from known_tables import voyage


@pytest.mark.parametrize("table", [False, True])
def test_a_step_about_a_tables_weight_says_that_it_is_the_scaled_one(
    student, assign, tmp_path, table
):
    student.enrol(assign("update", data=voyage(tmp_path, ["age", "sex"]) if table else None), "Ada")
    student.begin("update", 4)
    assert "scaled" not in words(student.view.text)
    student.lab.click(student.guide.next)
    assert ("scaled" in words(student.view.text)) == table
