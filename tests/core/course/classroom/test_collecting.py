"""Reading downloads and class lists, however they come."""

import codecs
import random
import zipfile
from contextlib import suppress
from dataclasses import replace

import openpyxl
import pytest

from chancelab_core.course.classroom import marking
from chancelab_core.course.classroom.collecting import class_list, download
from chancelab_core.course.classroom.returning.gradebook import gradebook
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.notices import notices
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled
from invented_class import zipped

WORKSHEET = (
    "Identifier,Status,Grade,Maximum Grade,Can change,Modified\nParticipant 7,Sent,,10.00,Yes,-\n"
)


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nJosé García\n",
        "Lovelace, Ada\nGarcía, José",
        'Student\r\n"Lovelace, Ada"\r\n\r\n"García, José"\r\n',
        "Year 12;;\n\nNr;Nachname;Vorname\n1;Lovelace;Ada\n2;García;José\n",
        "Teacher name\tPupil\tClass\nMs Roy\tAda Lovelace\t12B\nMs Roy\tJosé García\t12B\n",
        "Etunimi,Sukunimi,Tunnus\nAda,Lovelace,1001\nJosé,García,1002\n",
        "sep=;\nName;Mark\nAda Lovelace;\nJosé García;\n",
    ],
)
def test_any_table_of_names_is_a_class_list(group, mark, text):
    marked = mark({"a": group.hand_in("Ada Lovelace"), "b": group.hand_in("Jose Garcia")}, text)
    assert [(bool(one.person), bool(one.script)) for one in marked.students] == [(True, True)] * 2


@pytest.mark.parametrize(
    ("start", "encoding"),
    [
        (b"", "cp1252"),
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_nothing_but_the_grades_changes(group, mark, tmp_path, start, encoding):
    text = '"Name";Note;Remark\r\n José García ;{};"a ""b""\nc"\r\n\r\nZoë Müller;;=1+1'
    (path := tmp_path / "l.csv").write_bytes(start + text.format("").encode(encoding))
    book = mark({"a": group.hand_in("José García", even="0")}).book
    marked = MarkedClass.of(book, class_list.read(path)).with_work(maximum=10)
    assert gradebook(marked).content == start + text.format("6,67").encode(encoding)


def test_a_workbook_comes_back_as_a_csv_in_which_text_stays_text(group, mark, tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Name", "Remark"], ["Zoë Müller", "+44 20"], ["Al", -2]):
        workbook.active.append(row)
    workbook.save(path := tmp_path / "l.xlsx")
    marked = MarkedClass.of(mark({"a": group.hand_in("zoe muller")}).book, class_list.read(path))
    lines = gradebook(marked).content.decode("utf-8-sig").splitlines()
    assert lines == ["Name,Remark,Week 1", "Zoë Müller,'+44 20,3", "Al,-2,"]


def test_a_title_is_not_added_as_a_formula(group, mark):
    assignment = replace(group.assignment, title='=A1,"x"')
    marked = mark({"a": group.hand_in("Al")}, "Name\nAl\n", None, assignment)
    assert gradebook(marked).content == b'Name,"\'=A1,""x"""\nAl,3\n'


def test_an_anonymous_worksheet_is_matched_by_id_and_a_scale_is_refused(group, mark):
    files = {"Participant_7_assignsubmission_file_/a": group.hand_in("Al")}
    assert gradebook(mark(files, WORKSHEET)).grades == {1: "10"}
    with pytest.raises(InputError, match="scale"):
        gradebook(mark(files, WORKSHEET.replace("10.00", '"Fail\nPass"')))


def test_a_maximum_is_used_or_refused_but_never_passed_over(group, mark):
    files, names = {"a": group.hand_in("Al")}, "Name,Grade,Max\nAl,,20\nBo,,{}\n"
    assert gradebook(mark(files, names.format(20))).grades == {1: "20"}
    with pytest.raises(InputError, match="not one plain number"):
        gradebook(mark(files, names.format("n/a")))


def test_a_download_past_the_limits_is_refused_before_it_is_read(group, tmp_path, monkeypatch):
    shares = []
    (path := tmp_path / "a.zip").write_bytes(zipped({str(n): bytes(10**6) for n in range(5)}))
    for limit in ("MAX_FILES", "MAX_UNPACKED_MB", "_LONGEST_INDEX"):
        with monkeypatch.context() as patch:
            patch.setattr(download, limit, 4)
            with pytest.raises(InputError, match=r"limits are|more than"):
                marking.mark_folder(group.assignment, path, shares.append)
    assert not shares


def test_a_file_too_large_or_too_deep_does_not_stop_the_rest(group, mark, monkeypatch):
    monkeypatch.setattr(download, "MAX_FILE_MB", 1)
    deep = zipped({"b.zip": zipped({"c.zip": zipped({"d": group.hand_in("Bo")})})})
    book = mark({"a.zip": deep, "film": bytes(10**6 + 1), "al": group.hand_in("Al")}).book
    assert [script.student for script in book.scripts] == ["Al"]
    assert [one.file for one in book.unmarked] == ["a.zip/b.zip/c.zip", "film"]


def test_marking_a_zip_shows_progress_and_can_be_cancelled(group, tmp_path):
    shares = []

    def watch(share):
        shares.append(share)
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        marking.mark_folder(group.assignment, group.moodle_zip(tmp_path / "a.zip"), watch)
    assert shares == sorted(shares) and len(shares) >= 40 and shares[-1] < 0.52


def damaged(content, chance, pieces):
    raw = bytearray(content)
    for _ in range(chance.randint(1, 6)):
        near = chance.choice([len(raw), 400])
        at = chance.choice([chance.randrange(near + 1), -chance.randrange(near + 1)])
        piece = chance.choice([chance.randbytes(1), *pieces])
        raw[at : at + chance.choice([len(piece), len(piece), 0, 40])] = piece
    return bytes(raw)


def test_a_damaged_zip_gives_marks_or_a_message(group, tmp_path):
    chance, path, outcomes = random.Random(1), tmp_path / "a.zip", set()
    hand_in, pieces = group.hand_in("Al"), [b"\xff" * 4, b"\0" * 4, b"PK\x01\x02"]
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("Al_1_assignsubmission_file/a.zip", zipped({"a": hand_in}))
        archive.writestr("al_2_3_a.chancelab", hand_in)
    whole = path.read_bytes()
    for turn in range(400):
        inner = zipped({"al_2_3_a": damaged(hand_in, chance, pieces)})
        path.write_bytes(damaged(whole, chance, pieces) if turn % 2 else inner)
        try:
            book = marking.mark_folder(group.assignment, path)
        except InputError as error:
            outcomes.add(
                "refused" if "a.zip" in str(error) or "limits" in str(error) else str(error)
            )
        else:
            notices(MarkedClass.of(book, None))
            outcomes.add("marked" if book.scripts else "listed")
    assert outcomes == {"refused", "marked", "listed"}


def test_a_damaged_class_list_gives_a_gradebook_or_a_message(group, mark, tmp_path):
    chance, path, given = random.Random(2), tmp_path / "l.csv", 0
    few = replace(group, pupils=group.pupils[:3])
    book = mark({"a": group.hand_in("Ada Lovelace")}).book
    lists = [
        f(path).read_bytes()
        for f in (few.moodle_worksheet, few.moodle_export, few.canvas_gradebook)
    ]
    pieces = [b'"', b",", b";", b"\n", b"\r", b"", b"0", b"\t", "²".encode(), b"sep=", b"-"]
    for _ in range(600):
        path.write_bytes(damaged(chance.choice([*lists, b"Ada Lovelace\n"]), chance, pieces))
        with suppress(InputError):
            marked = MarkedClass.of(book, class_list.read(path))
            for doubt in marked.doubts:
                marked.candidates(doubt)
            result = gradebook(marked)
            assert result.recognises(result.content)
            given += 1
    assert 200 < given < 600
