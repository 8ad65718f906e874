"""Practice that a teacher sets comes to the marking."""

from dataclasses import replace

from chancelab_core.course.classroom import assigning, enrolling, questions
from chancelab_core.course.practice import progress
from chancelab_core.data import synthetic


def test_the_marking_says_how_many_of_the_set_skills_are_mastered():
    made = assigning.make(
        synthetic.synthetic(), {"ours": {"title": "T", "steps": [{"title": "S"}]}}
    )
    assignment = replace(made.assignment, practice=("gini", "cost"))
    document = enrolling.enrol(assignment, "Ada")
    for skill in ("gini", "gini", "cost", "gini", "odds", "odds", "odds"):
        document = progress.record_answer(progress.begin(document, skill), skill, "1", True)
    practice = questions.questions_of(assignment)[-1]
    assert practice.writing_in(document.record)[0] == "1 of 2 mastered"
