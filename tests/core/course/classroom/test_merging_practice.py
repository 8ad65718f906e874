"""Two copies of a hand-in, each with some practice."""

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.practice import progress
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.saving import chancelab_file


def practised(document, skill, *results):
    for right in results:
        document = progress.record_answer(progress.begin(document, skill), skill, "1", right)
    return document


def test_each_skill_goes_on_from_the_copy_that_got_further(group, tmp_path):
    a, b, c = list(SKILLS)[:3]
    start = practised(enrolling.enrol(group.assignment, "Al"), c, True, True)
    at_home = practised(practised(start, a, True, True, True), b, True)
    at_school = practised(practised(practised(start, a, True), b, True, True), c, False)
    chancelab_file.save(at_home, path := tmp_path / "home.chancelab")
    merged = enrolling.with_answers_of(at_school, path).record
    assert [progress.streak(merged, skill) for skill in (a, b, c)] == [3, 2, 0]
    fresh = enrolling.with_answers_of(enrolling.enrol(group.assignment, "Al"), path)
    assert fresh.record.practice == at_home.record.practice
