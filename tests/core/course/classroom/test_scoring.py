"""Matching, copies, scores, and the teacher's work when the class is marked again."""

from dataclasses import replace

import pytest

from chancelab_core.course.classroom import assigning, marking
from chancelab_core.course.classroom.returning.gradebook import gradebook
from chancelab_core.course.classroom.scoring import teacher_work
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.notices import notices
from chancelab_core.document.learner_record import Answer
from chancelab_core.support.errors import InputError
from data_files import DATA

NAMES = "Name,Number\nAda Lovelace,1001\nJosé García,1002\nWei Li,1003\nWei Li,1004\n"


def moodle(name, number, file="a.chancelab"):
    return f"{name}_{number}_assignsubmission_file/{file}"


def grades(marked):
    return [marked.total(student).final for student in marked.students]


def flagged(marked, kind):
    return [one.student.name for one in notices(marked) if one.kind == kind]


@pytest.mark.parametrize("typed", ["GARCIA, jose", "JoseGarcia", "garcía-josé", "1002"])
def test_a_name_is_matched_whatever_its_order_accents_or_case(group, mark, typed):
    assert grades(mark({"a": group.hand_in(typed)}, NAMES)) == [None, 3, None, None]


@pytest.mark.parametrize(
    ("typed", "lines"), [("Ada", [1]), ("Ada Lovelase", [1]), ("Li Wei", [3, 4]), ("Bob", [])]
)
def test_a_doubt_is_never_guessed_and_stays_settled(group, mark, typed, lines):
    marked = mark({"a": group.hand_in(typed)}, NAMES)
    (doubt,) = marked.doubts
    assert [person.line for person in marked.candidates(doubt)] == lines
    assert not gradebook(marked).grades
    assert not marked.with_match(doubt, None).doubts
    work = marked.with_match(doubt, marked.roll.people[3]).work
    assert gradebook(mark({"renamed": group.hand_in(typed)}, NAMES, work)).grades == {4: "3"}


def test_two_senders_are_never_put_on_one_line_by_name(group, mark):
    files = {moodle("Ada Lovelace", n): group.hand_in("Ada Lovelace") for n in (1, 2)}
    marked = mark(files, NAMES)
    assert len(marked.doubts) == 2 and not flagged(marked, "copy")


def test_a_friends_file_is_the_senders_and_is_flagged(group, mark):
    ada = group.hand_in("Ada Lovelace")
    for names in (NAMES, None):
        marked = mark({moodle("Ada Lovelace", 1): ada, moodle("José García", 2): ada}, names)
        assert flagged(marked, "copy") == ["José García"] and grades(marked)[:2] == [3, 3]


def test_an_edited_name_is_seen_even_if_the_first_student_sent_nothing(group, mark):
    marked = mark({"a": group.hand_in("Al", renamed="Bo"), "b": group.hand_in("Cy", renamed="CY")})
    assert flagged(marked, "copy") == ["Bo"]


def test_only_long_writing_counts_as_copied(group, mark):
    long, short = group.pupils[0].writing, "It needs costs."
    texts = {"Al": long, "Bo": f" {long.upper()}", "Cy": short, "Di": short}
    marked = mark({name: group.hand_in(name, text) for name, text in texts.items()})
    assert flagged(marked, "copy") == ["Al", "Bo"]
    hidden = marked.with_work(hide_names=True)
    assert all("Student" in one.text and "Bo" not in one.text for one in notices(hidden))
    assert [*map(hidden.label, hidden.handed_in)] == [f"Student {n}" for n in (1, 2, 3, 4)]


def test_files_that_only_look_like_canvass_are_not_one_students(group, mark):
    for file in ("hw_3_2027_{name}", "hw_3_{n}_final"):
        files = {file.format(name=x, n=n): group.hand_in(x) for n, x in enumerate("ABCDEF", 1)}
        assert [student.name for student in mark(files).students] == [*"ABCDEF"]


def test_scores_follow_a_hand_in_whose_match_is_put_right(group, mark):
    marked = mark({"a": group.hand_in("Wei Li", "Costs.")}, NAMES)
    marked = marked.with_match(marked.doubts[0], marked.roll.people[2])
    marked = marked.with_score(marked.students[2], marked.book.asked[3], 1)
    marked = marked.with_match(marked.students[2].parcels[0], marked.roll.people[3])
    assert grades(marked) == [None, None, None, 4]


@pytest.mark.parametrize("kind", ["synthetic", "table", "seal"])
def test_a_hand_in_of_the_first_format_is_no_copy(kind):
    path = DATA / "formats" / "1" / f"hand-in-{kind}.chancelab"
    marked = MarkedClass.of(marking.mark_folder(assigning.load(path), path), None)
    assert marked.handed_in and not notices(marked)


def test_the_fuller_file_counts_until_the_teacher_chooses(group, mark):
    full, short = group.hand_in("Al"), group.hand_in("Al", even=None)
    marked = mark({"al_7_1_a": full, "al_7_2_a-1": short})
    (al,) = marked.students
    assert grades(marked) == [3]
    work = marked.with_choice(al, al.scripts[1]).work
    assert grades(mark({"al_7_1_b": full, "al_7_2_c": short}, None, work)) == [2]
    assert grades(mark({"al_7_1_a": full, "al_7_2_a": group.hand_in("Al", even="0")})) == [2]


def test_a_hint_costs_nothing_but_the_working_or_the_figure_costs_all(group, mark):
    helped = ({"hints": 1}, {"hints": 2}, {"seen": True}, {"shown": 2})
    files = {str(n): group.hand_in(f"S{n}", even=Answer(".25", **h)) for n, h in enumerate(helped)}
    marked = mark(files)
    assert grades(marked) == [3, 2, 2, 3]
    assert [script.right for script in marked.book.scripts] == [3, 3, 3, 3]
    assert grades(marked.with_points(marked.book.asked[1], 2.5)) == [4.5, 2, 2, 4.5]


def test_writing_counts_once_scored_and_is_never_a_silent_zero(group, mark):
    texts = {"Al": "Costs.", "Bo": "Because.", "Cy": ""}
    marked = mark({n: group.hand_in(n, text) for n, text in texts.items()}, "Name\nAl\nBo\nCy\n")
    (al, bo, _), why = marked.students, marked.book.asked[3]
    assert (grades(marked), marked.out_of) == ([3, 3, 3], 3)
    assert "left out" in gradebook(marked).notes[0]
    marked = marked.with_score(al, why, 0.5)
    assert (grades(marked), marked.out_of, marked.to_score(why)) == ([3.5, None, 3], 4, [bo])
    assert gradebook(marked).content == b"Name,Week 1\nAl,3.5\nBo,\nCy,3\n"
    assert grades(marked.with_points(why, 4)) == [5, None, 3]
    assert grades(marked.with_points(why, 0)) == [3, 3, 3]
    with pytest.raises(InputError, match="from 0 to 1"):
        marked.with_score(bo, why, 2)


def test_any_mark_or_total_can_be_overridden_and_taken_back(group, mark):
    marked = mark({"a": group.hand_in("Ada Lovelace", even="0.2")}, NAMES)
    (ada, jose, *_), even = marked.students, marked.book.asked[1]
    marked = marked.with_score(ada, even, 0.5).with_total(jose, 1)
    assert grades(marked) == [2.5, 1, None, None]
    assert grades(marked.with_score(ada, even, None).with_total(jose, None))[:2] == [2, None]
    late = mark({"b": group.hand_in("José García")}, NAMES, marked.work)
    assert flagged(late, "changed") == ["José García"] and not gradebook(late).grades


def test_the_teachers_work_survives_marking_again(group, mark, tmp_path):
    ada, jose = group.hand_in("Ada Lovelace", "Costs."), group.hand_in("José García", "Hm.")
    marked = mark({"a": ada, moodle("José García", 2): jose})
    why = marked.book.asked[3]
    for student in marked.students:
        marked = marked.with_score(student, why, 0.5).with_comment(student, why, "Say more.")
    teacher_work.save(marked.with_work(comments=("Say more.",)).work, path := tmp_path / "w")
    lesson = group.assignment.lessons["counting"]
    corrected = replace(
        group.assignment, lessons={"counting": replace(lesson, steps=lesson.steps[:0:-1])}
    )
    files = {
        moodle("Ada Lovelace", 1, "renamed"): ada,
        moodle("José García", 2): group.hand_in("Pepe", "Hm, costs."),
        moodle("Wei Li", 3): group.hand_in("1003", "Costs."),
    }
    again = mark(files, NAMES, teacher_work.load(corrected, path), corrected)
    why = again.book.asked[0]
    assert grades(again) == [2.5, None, None, None] and again.work.comments == ("Say more.",)
    assert (flagged(again, "changed"), flagged(again, "unscored")) == (["José García"], ["Wei Li"])
    assert again.score(again.students[1], why).comment == "Say more."
    assert grades(again.with_score(again.students[1], why, 1))[1] == 3
    with pytest.raises(InputError, match="another assignment"):
        teacher_work.load(replace(corrected, id="other"), path)


def test_a_late_namesake_does_not_get_anothers_scores(group, mark):
    first, second = group.hand_in("Wei Li", "Costs."), group.hand_in("Wei Li", "Costs.", even="0")
    marked = mark({moodle("Wei Li", 3): first})
    work = marked.with_score(marked.students[0], marked.book.asked[3], 1).work
    assert grades(mark({moodle("Wei Li", 4): second}, None, work)) == [None]
    both = mark({moodle("Wei Li", 2): second, moodle("Wei Li", 3): first}, None, work)
    assert grades(both) == [None, 4]
