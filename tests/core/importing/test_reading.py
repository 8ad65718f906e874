import datetime
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlwt
from hypothesis import example, given, settings
from hypothesis import strategies as st

from chancelab_core.importing import counting_tables
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_file, read_text
from chancelab_core.importing.prepare import prepare
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled
from data_files import DATA

EXAM = DATA / "exam"
CLEAN = pd.read_csv(EXAM / "clean.csv")


def values(source, name):
    return source.field(name).usable().values.tolist()


def assert_is_the_exam(source):
    assert [name.lower() for name in source.names] == list(CLEAN)
    assert values(source, "hours") == CLEAN.hours.tolist()
    assert values(source, "sleep") == CLEAN.sleep.tolist()
    for name in ("séance", "passed"):
        column = source.field(name).usable()
        assert [column.text(row).lower() for row in range(40)] == CLEAN[name].tolist()


@pytest.mark.parametrize(
    "path", [EXAM / "clean.csv", *sorted(EXAM.glob("same-*"))], ids=lambda p: p.name
)
def test_the_exam_reads_alike_however_it_was_saved(path):
    assert_is_the_exam(read_file(path))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(",", " "),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: "Class:,7b\nYear:,2024\n\n" + text,
        lambda text: "Study,,Exam,\n" + text,
        lambda text: text + "Total,262.1,,\n\nSource: the register\n",
        lambda text: text.replace("\n", ",,\n"),
        lambda text: text.replace("é", "e\u0301", 5),
        lambda text: text.replace("4.35", '"4,35"'),
    ],
)
def test_what_surrounds_or_separates_the_cells_changes_nothing(change):
    assert_is_the_exam(read_text(change((EXAM / "clean.csv").read_text(encoding="utf-8"))))


def test_lines_are_numbered_as_in_an_editor():
    source = read_text('Title\n\nx,note,y\n1,"two\nlines",no\n\n2,b,yes\n3,c,no\n')
    assert source.lines.tolist() == [4, 7, 8]
    assert source.preview[0] == ("1", "two\nlines", "no")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('x,y\n"1,234",a\n987,b', [1234, 987]),
        ("x;y\n1.234,5;a\n2.000;b", [1234.5, 2000]),
        ("x;z\n1.234;0,5\n987;2", [1234, 987]),
        ("x;y\n1,234;a\n2,500;b", [1.234, 2.5]),
        ("x\ty\n1\u202f234,5\ta\n−2\tb", [1234.5, -2]),
        ("x\ty\n73%\ta\n0.5\tb", [0.73, 0.5]),
        ("x\ty\n$1,200.50\ta\n(4.5)\tb", [1200.5, -4.5]),
    ],
)
def test_numbers_are_read_as_people_write_them(text, expected):
    assert values(read_text(text), "x") == expected


def test_an_ambiguous_number_waits_for_the_decimal_mark():
    text = "x\ty\n987\ta\n1,234\tb"
    with pytest.raises(InputError, match=r"Line 3, column “x”.*1,234"):
        values(read_text(text), "x")
    assert values(read_text(text, decimal="."), "x") == [987, 1234]
    assert values(read_text(text, decimal=","), "x") == [987, 1.234]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("x,y\n", "no rows"),
        ("x,y\n1,a\n2,5,b\n3,a\n4,b", "Line 3 has more cells"),
        ("x,y\n73%,a\n45,b", "Line 3.*45.*no % sign"),
        ("x,y\n1.5,a\ninf,b\n2,a", "Line 3.*inf"),
        (",".join(f"c{i}" for i in range(501)), "501 columns"),
    ],
)
def test_a_wrong_table_is_told_why(text, message):
    with pytest.raises(InputError, match=message):
        values(read_text(text), "x")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("rows", [2, 70_000])
def test_an_accent_is_kept_however_late_it_comes(tmp_path, encoding, rows):
    (tmp_path / "t.csv").write_text("x,y\n" + "1,a\n" * rows + "2,año\n", encoding=encoding)
    assert plan.label_values(read_file(tmp_path / "t.csv"), "y") == [("a", rows), ("año", 1)]


def test_another_encoding_can_be_named(tmp_path):
    (tmp_path / "t.csv").write_text("x,miasto\n1,Łódź\n2,Łódź", encoding="cp1250")
    assert read_file(tmp_path / "t.csv", encoding="cp1250").preview[0] == ("1", "Łódź")
    for encoding in ("utf-8", "klingon"):
        with pytest.raises(InputError, match=encoding):
            read_file(tmp_path / "t.csv", encoding=encoding)


def large_table():
    random = np.random.default_rng(1)
    table = pd.DataFrame(random.normal(size=(20_000, 3)).round(3), columns=["a", "b", "c"])
    table["kind"] = random.choice(["NAVY", "red"], len(table))
    return table.mask(random.random(table.shape) < [0.01, 0, 0.01, 0])


@pytest.mark.parametrize(
    "options", [{}, {"sep": ";", "decimal": ","}, {"na_rep": "N/A"}, {"quoting": 2}]
)
def test_a_large_table_holds_what_pandas_wrote(options):
    table = large_table()
    source = read_text(table.to_csv(index=False, **options))
    for name in "abc":
        np.testing.assert_array_equal(values(source, name), table[name])
    assert dict(plan.label_values(source, "kind")) == table.kind.value_counts().to_dict()
    assert source.lines.tolist() == list(range(2, 20_002))


def test_slips_deep_in_a_large_table_are_found():
    lines = large_table().to_csv(index=False).splitlines()
    lines[5000], lines[9000], lines[10_000] = ",,,", "1,7.5h,1,red", lines[0]
    source = read_text("\n".join(lines))
    assert len(source) == 19_998
    with pytest.raises(InputError, match=r"Line 9001, column “b”: “7.5h”"):
        values(source, "b")


def test_reading_can_be_cancelled():
    def cancel(share):
        if share > 0.3:
            raise Cancelled

    for name in ("clean.csv", "same-workbook.xlsx"):
        with pytest.raises(Cancelled):
            read_file(EXAM / name, progress=cancel)


def test_too_much_is_refused_before_it_is_parsed(tmp_path):
    shares = []
    with pytest.raises(InputError, match="1,000,000 rows"):
        read_text("x,y\n" + "1,0\n" * 1_000_001, progress=shares.append)
    assert max(shares) <= 0.05
    with (tmp_path / "t.csv").open("wb") as file:
        file.truncate(250_000_001)
    with pytest.raises(InputError, match="250 MB"):
        read_file(tmp_path / "t.csv")
    with zipfile.ZipFile(tmp_path / "t.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "")
        archive.infolist()[0].file_size = 250_000_001
    with pytest.raises(InputError, match=r"Unpacked.*250 MB"):
        read_file(tmp_path / "t.xlsx")


@pytest.fixture(scope="module")
def workbooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workbooks")
    for suffix in ("xlsx", "ods"):
        with pd.ExcelWriter(folder / f"t.{suffix}") as writer:
            pd.DataFrame({"Read me": ["Spring exam"]}).to_excel(writer, sheet_name="About")
            CLEAN.to_excel(writer, sheet_name="Marks", index=False, startrow=2, startcol=1)
    book = xlwt.Workbook()
    book.add_sheet("About").write(0, 0, "Spring exam")
    sheet = book.add_sheet("Marks")
    for line, row in enumerate([list(CLEAN), *CLEAN.to_numpy().tolist()], 2):
        for place, cell in enumerate(row, 1):
            sheet.write(line, place, cell)
    book.save(folder / "t.xls")
    return folder


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_a_workbook_opens_at_the_sheet_with_the_table(workbooks, suffix):
    source = read_file(workbooks / f"t.{suffix}")
    assert_is_the_exam(source)
    assert (source.sheets, source.sheet, source.lines[0]) == (("About", "Marks"), "Marks", 4)
    with pytest.raises(InputError, match="About, Marks"):
        read_file(workbooks / f"t.{suffix}", sheet="Grades")


def test_a_workbook_keeps_its_own_numbers_and_truth_values(tmp_path):
    book = openpyxl.Workbook()
    day = datetime.date(2024, 5, 1)
    for row in [("x", "day", "y"), (1.234, day, True), (987, day, False)]:
        book.active.append(row)
    book.save(tmp_path / "t.xlsx")
    source = read_file(tmp_path / "t.xlsx", decimal=",")
    assert values(source, "x") == [1.234, 987]
    assert source.preview[0] == ("1.234", "2024-05-01", "TRUE")


@pytest.mark.parametrize("cell", ["XFD1048576", "SF999999", "XFD2", "B1048576"])
def test_one_far_away_cell_is_given_as_the_cause(tmp_path, cell):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active[cell] = "x"
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="stray cell"):
        read_file(tmp_path / "t.xlsx")


def use(read):
    """Whatever the input, each use ends in a result or an `InputError`."""
    try:
        source = read()
    except InputError as error:
        assert str(error)
        return
    for action in (
        lambda s: plan.column_notes(s, plan.guess(s)),
        lambda s: plan.guess_probability(s, s.names[0]),
        lambda s: prepare(s, plan.guess(s)).training_cases,
        lambda s: prepare(s, plan.guess(s, features=s.names[:-1])).training_cases,
        lambda s: prepare(s, plan.guess(s, probability=s.names[0])),
        counting_tables.to_table,
        counting_tables.to_messages,
    ):
        try:
            action(source)
        except InputError as error:
            assert str(error)


PIECES = [*',;\t\n\r" .%-01a?#|', "\n", "1,234", "2.5", "1e99", "1e-300", "yes", "é", "Total", "\0"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=60).map("".join))
@example('x\n1\n"\n"')
def test_any_text_ends_in_a_result_or_a_message(text):
    use(lambda: read_text(text))


@settings(max_examples=100)
@given(st.lists(st.tuples(*[st.sampled_from(PIECES)] * 2, st.sampled_from("01")), max_size=12))
def test_any_cells_end_in_a_result_or_a_message(rows):
    use(lambda: read_text("\n".join(map(";".join, [("a", "b", "y"), *rows]))))


@settings(max_examples=100)
@given(
    st.sampled_from(["t.xlsx", "t.xls", "t.ods", *sorted(EXAM.glob("same-*"))]),
    st.lists(st.tuples(st.integers(0, 20_000), st.integers(0, 255)), max_size=4),
)
def test_any_damaged_file_ends_in_a_result_or_a_message(workbooks, name, damage):
    data = bytearray((workbooks / name).read_bytes())
    for place, byte in damage:
        data[place % len(data)] = byte
    (workbooks / "damaged").write_bytes(data)
    use(lambda: read_file(workbooks / "damaged"))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize(
    "marks",
    [
        {(3, 1): '"', (9, 1): '"'},
        {(3, 1): '"', (4, 1): '"', (5, 1): '"'},
        {(3, 1): '"', (9, 2): '"'},
        {(3, 1): '"', (3, 2): '"'},
        {(3, 1): '"'},
        {(3, 1): '"so he said', (9, 1): 'about 5"'},
    ],
)
def test_marks_for_ditto_or_inches_swallow_neither_rows_nor_cells(separator, marks):
    rows = [[f"{i}.5", "late", "ok", "yes" if i % 3 else "no"] for i in range(12)]
    for (row, place), cell in marks.items():
        rows[row][place] = cell
    source = read_text("\n".join(map(separator.join, [["x", "a", "b", "y"], *rows])))
    assert list(map(list, source.preview)) == rows


@pytest.mark.parametrize("cell", ["Hi\nthanks, Bob\nregards, Al", "\nlate\n", "a\n\nb", ","])
def test_a_quoted_cell_keeps_its_lines_and_commas(cell):
    table = pd.DataFrame({"kind": ["ham", "spam"] * 4, "text": ["ok"] * 5 + [cell] + ["ok"] * 2})
    assert [row[1] for row in read_text(table.to_csv(index=False)).preview][5:] == [
        cell.strip(),
        "ok",
        "ok",
    ]


def test_a_comma_that_only_the_separator_settles_is_mentioned():
    text = 'x,y\n"1,234",a\n987,b'
    assert "“1,234” in “x” was read as 1234" in read_text(text).notes[0]
    assert not read_text(text, decimal=".").notes
    assert not read_text('x,y\n"1,234",a\n98.7,b').notes
