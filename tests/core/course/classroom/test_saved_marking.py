"""A real file of a teacher's marking, as release 2.0.0 saved it. It is never made again."""

from types import SimpleNamespace

from chancelab_core.course.classroom.scoring import teacher_work
from data_files import DATA


def test_marking_of_format_1_opens_whole():
    work = teacher_work.load(SimpleNamespace(id="0123456789abcdef"), DATA / "marking" / "1.json")
    (student,) = work.students.values()
    judged = student.answers["ours/why"]
    assert (judged.points, judged.out_of, judged.comment) == (1.5, 2, "Name the costs.")
    assert (student.overall.points, work.points, work.hide_names) == (7, {"ours/why": 2}, True)
