"""Eighty students, from a platform's zip to its gradebook."""

import csv
import zipfile
from html.parser import HTMLParser

import pytest

from chancelab_core.course.classroom import marking
from chancelab_core.course.classroom.collecting import class_list
from chancelab_core.course.classroom.returning import feedback, student_page
from chancelab_core.course.classroom.returning.class_picture import class_picture
from chancelab_core.course.classroom.scoring import teacher_work
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from invented_class import zipped

OUT_OF_20 = {None: "", 0: "0", 1: "6.67", 2: "13.33", 3: "20"}


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def filled(rows, column, first, grades):
    for row, grade in zip(rows[first:], grades, strict=False):
        row[column] = grade or row[column]
    return rows


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("platform", ["moodle", "prefixes", "anonymous", "german", "canvas"])
def test_the_class_list_comes_back_with_every_grade(group, command, tmp_path, platform):
    sent, names, out, pages = (tmp_path / n for n in ("in.zip", "list.csv", "out.csv", "back.zip"))
    grades = [OUT_OF_20[pupil.score] for pupil in group.pupils]
    if platform == "canvas":
        group.canvas_zip(sent)
        expected = filled(table(group.canvas_gradebook(names)), 6, 3, grades)
    else:
        group.moodle_zip(sent, folders=platform != "prefixes", anonymous=platform == "anonymous")
        grades = [grade.replace(".", ",") for grade in grades] if platform == "german" else grades
        rows = table(group.moodle_worksheet(names, german=platform == "german"))
        expected = filled(rows, 4, 1, grades)
    result = command(sent, "--class-list", names, "--gradebook", out, "--feedback", pages)
    assert table(out) == expected and out.read_bytes()[:8] == names.read_bytes()[:8]

    def habit(name):
        return next(p.habit for p in group.pupils if name in (p.name, f"{p.family}, {p.given}"))

    assert {(habit(one["student"]), one["kind"]) for one in result["notices"]} == {
        ("blank", "wrong_file"),
        ("essay", "wrong_file"),
        ("absent", "missing"),
        ("two files", "several_files"),
        ("copy", "copy"),
    }
    assert [*map(habit, result["not_handed_in"])] == ["blank", "essay", "absent"]
    with zipfile.ZipFile(pages) as back, zipfile.ZipFile(sent) as came:
        assert len(back.namelist()) == 79
        for name in back.namelist():
            start = name.removesuffix("feedback.html")
            assert any(one.startswith(start) for one in came.namelist())
            (pupil,) = (
                p for p in group.pupils if f"_{p.moodle_id}_" in name or f"_{p.canvas_id}_" in name
            )
            text = Page(back.read(name).decode()).text
            said = "Nothing that you sent" if pupil.score is None else f"score: {pupil.score} of 3"
            assert said in text
            assert text.count("says number") == (pupil.score is not None)
            assert pupil.writing in text or pupil.habit in ("copy", "blank", "essay")
            assert not any(other.name in text for other in group.pupils if other is not pupil)


@pytest.mark.parametrize("download", ["moodle_zip", "canvas_zip"])
def test_a_list_without_the_platforms_ids_is_matched_by_name(group, command, tmp_path, download):
    sent, names = getattr(group, download)(tmp_path / "a"), group.moodle_export(tmp_path / "l.csv")
    command(sent, "--class-list", names, "--gradebook", out := tmp_path / "o.csv", "--out-of", 20)
    assert table(out) == filled(table(names), 5, 1, [OUT_OF_20[p.score] for p in group.pupils])


def test_canvas_gets_a_new_column_before_its_totals_unless_one_is_named(group, command, tmp_path):
    names, out = group.canvas_gradebook(tmp_path / "l.csv", "Homework (5)"), tmp_path / "o.csv"
    arguments = (group.canvas_zip(tmp_path / "a.zip"), "--class-list", names, "--gradebook", out)
    assert "new assignment" in command(*arguments)["gradebook"]["notes"][-1]
    rows = table(out)
    assert [row.pop(7) for row in rows][:4] == ["Week 1", "", "3", "3"] and rows == table(names)
    assert "Quiz (12), Homework (5)" in command(*arguments, "--grade-column", "x", status=2)
    command(*arguments, "--grade-column", "homework", "--force")
    assert table(out)[3][6:] == ["20", "75.00"]


def test_the_command_uses_the_saved_work_and_holds_back_unscored_writing(group, command, tmp_path):
    sent, names = group.moodle_zip(tmp_path / "a.zip"), group.moodle_worksheet(tmp_path / "l.csv")
    marked = MarkedClass.of(marking.mark_folder(group.assignment, sent), class_list.read(names))
    why = marked.book.asked[3]
    marked = marked.with_points(why, 2).with_score(marked.students[0], why, 1)
    path = teacher_work.path_for(group.assignment, tmp_path / "week1.chancelab")
    teacher_work.save(marked.with_work(hide_names=True).work, path)
    result = command(sent, "--class-list", names, "--gradebook", out := tmp_path / "o.csv")
    assert [row[4] for row in table(out)[1:]] == ["16"] + [""] * 79  # 4 of 5
    assert sum(one["kind"] == "unscored" for one in result["notices"]) == 76
    assert {one["score"] for one in result["students"]} == {4, None}
    path.write_text("{")
    assert "damaged" in command(sent, status=2)


def test_outputs_replace_only_their_own_earlier_selves(group, command, tmp_path):
    sent, names = group.moodle_zip(tmp_path / "a.zip"), group.moodle_worksheet(tmp_path / "l.csv")
    out, pages = tmp_path / "o.csv", tmp_path / "back.zip"
    arguments = (sent, "--class-list", names, "--gradebook", out, "--feedback", pages)
    assert command(*arguments) == command(*arguments)
    out.write_bytes(edited := out.read_bytes().replace(b",13.33,", b",14,", 1))
    pages.unlink()
    assert "--force" in command(*arguments, status=2)
    assert out.read_bytes() == edited and not pages.exists()
    pages.write_bytes(zipped({"mine.txt": b"x"}))
    assert "--force" in command(sent, "--feedback", pages, status=2)
    command(*arguments, "--force")
    assert out.read_bytes() != edited
    assert "in use" in command(*arguments[:4], names, "--force", status=2)
    assert "in use" in command(sent, "--feedback", sent, "--force", status=2)
    assert "needs --class-list" in command(sent, "--gradebook", out, status=2)


def test_the_picture_counts_slips_on_each_students_own_rows(group, tmp_path):
    book = marking.mark_folder(group.assignment, group.canvas_zip(tmp_path / "a.zip"))
    picture = class_picture(MarkedClass.of(book, None))
    # Of the numbers from 14 to 79, 33 are even, 22 are multiples of 3, and 13 of 5.
    assert [(m.question.lesson, m.question.place, m.count, m.why) for m in picture.mistakes] == [
        ("counting", 2, 33, "Only training moves those."),
        ("counting", 1, 22, "The costs are the other way round."),
        ("counting", 0, 13, "That is all of the rows."),
    ]
    assert (picture.students, picture.questions[0].wrong, picture.questions[0].blank) == (77, 33, 0)


def test_a_page_has_the_keys_the_working_and_what_to_practise(group, mark):
    marked = mark({"a": group.hand_in("Al", even="0.75", moves=None)})
    text = Page(student_page.page(marked, marked.students[0])).text
    assert f"There are {group.ones('Al')} triangles." in text and "other way round" in text
    assert "The break-even chance: choose it under Help ▸ Practice, and see “Break even”" in text
    assert "The right answer: A: The decisions" in text and "You gave no answer." in text
    assert "“What moves”, in the lesson “Counting”" in text and "“Count the ones”" not in text


def test_names_answers_and_comments_stay_text(group, mark):
    odd = "=1+1 ../<script>x</script> &amp; {0}"
    marked = mark({"a": group.hand_in(odd, odd, even=odd)})
    (student,) = marked.students
    marked = marked.with_comment(student, None, odd).with_comment(
        student, marked.book.asked[0], odd
    )
    page = Page(student_page.page(marked, student))
    assert page.text.count(odd) == 5 and "script" not in page.tags
    assert list(feedback.files(marked)) == ["1 1 script x script amp 0 - feedback.html"]
