"""Tables as survey tools, gradebooks, R, Weka and Orange write them."""

import gzip
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing import size_limits
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import Origin, read_file, read_text
from chancelab_core.importing.prepare import prepare
from chancelab_core.saving import spare_copy
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import unwatched

TABLES = Path(__file__).parents[2] / "data" / "tables"


def table(top, row, count=30):
    return read_text("\n".join([top, *map(row, range(count))]))


def cells(source, name):
    return [source.field(name).column.text(row) for row in range(len(source))]


def passed(i):
    return "yes" if i % 3 else "no"


@pytest.mark.parametrize(
    ("name", "last", "line", "note"),
    [
        ("three-header-survey.csv", "Q2", 4, "2 rows above line 4 describe"),
        ("points-possible.csv", "Current Score", 3, "row above line 3 describes"),
        ("three-row-header.tab", "fault", 4, ""),
        ("row-names.txt", "cured", 2, "one name too few"),
        ("weka.arff", "flew", 9, ""),
    ],
)
def test_thirty_rows_under_their_own_names(name, last, line, note):
    source = read_file(TABLES / name)
    assert (len(source), source.names[-1], source.lines[0]) == (30, last, line)
    assert note in " ".join(source.notes)
    assert not any(field.problem for field in source.fields)


@pytest.mark.parametrize(
    ("under", "rows"),
    [
        ("Your name,Group,Hours a week?,Your mark?,Did you pass?", 30),
        (",,(h),(%),", 30),
        (",,-,%,", 30),
        (",,Manual Posting,,\nPoints Possible,,10,100,(read only)", 30),
        ("Max points,,10,100,", 30),
        ("Ann,,absent,absent,", 31),
        ("Max,,10,100,", 31),
        ("Ann,B,none yet,not marked,no", 31),
        ("ann@example.org,C,none yet,not marked,", 31),
        ("Ann,C,7.5h,50ish,", 31),
    ],
)
def test_rows_that_describe_the_columns_are_left_out_but_odd_cases_are_not(under, rows):
    top = f"name,group,hours,mark,passed\n{under}"
    source = table(top, lambda i: f"P{i},{'AB'[i % 2]},{i % 7}.5,{i * 3},{passed(i)}")
    assert (source.names[2], len(source)) == ("hours", rows)


def test_naming_the_line_keeps_a_row_that_looked_like_a_description():
    assert len(read_file(TABLES / "points-possible.csv", first_line=2)) == 31


@pytest.mark.parametrize("top", ["dose\tcured", "\tdose\tcured"])
def test_row_numbers_are_no_feature_even_when_rows_were_dropped(top):
    source = table(top, lambda i: f"{i * i + 1}\t{i % 7}.5\t{passed(i)}")
    assert cells(source, "dose")[:2] == ["0.5", "1.5"]
    assert plan.guess(source).features == ("dose",)


def test_a_decimal_comma_in_every_row_is_not_taken_for_row_names():
    with pytest.raises(InputError, match="decimal comma"):
        table("name,hours,passed", lambda i: f"P{i},{i % 7},5,{passed(i)}")


@pytest.mark.parametrize(
    "top",
    [
        "room\thours\tward\tok\tcost\nd\tc\t1 2 10\td\tcontinuous\nmeta\tunit=h\t\tclass\ti",
        "mD#room\tC#hours\tD#ward\tcD#ok\ti#cost",
    ],
)
def test_orange_declares_categories_a_class_and_columns_to_leave_out(top):
    source = table(top, lambda i: f"{i % 4}\t{i % 7}.5\t{(1, 10, 2)[i % 3]}\t{i % 2}\t{i % 5}")
    assert (source.names, len(source)) == (("room", "hours", "ward", "ok", "cost"), 30)
    assert source.declared_label == "ok"
    assert source.field("ward").column.levels == ("1", "2", "10")
    assert plan.guess(source, label="ok").features == ("hours", "ward")


def test_letters_and_names_that_only_resemble_oranges_are_kept():
    assert len(table("a,b\nc,d\nc,m", lambda i: f"{'cs'[i % 2]},{'dmw'[i % 3]}")) == 32
    assert table("C#Level,passed", lambda i: f"{i % 4},{passed(i)}").names[0] == "C#Level"


ARFF = """% a remark
@RELATION 'odd ones'
@ATTRIBUTE 'home town' {'Le Mans', NA, "O'Hare, IL"} % another
@attribute Class{0,1}
@attribute\tage\tREAL
@DATA
"""


def test_arff_with_quotes_remarks_gaps_and_nominal_numbers():
    rows = "'Le Mans',1,3.5 % a remark\n\n% another\nNA, 0, ?\n'O\\'Hare, IL',?,4\n?\t1\t5"
    source = read_text(ARFF + rows)
    assert cells(source, "home town") == ["Le Mans", "NA", "O'Hare, IL", ""]
    assert cells(source, "age") == ["3.5", "", "4", "5"]
    assert (source.declared_label, source.field("class").column.levels) == ("Class", ("0", "1"))
    assert source.lines.tolist() == [7, 10, 11, 12]


def test_a_sparse_row_leaves_out_zeros_and_first_categories():
    source = read_text(ARFF + "{0 NA, 2 7}\n{1 1}\n{}\n")
    assert [cells(source, name) for name in source.names] == [
        ["NA", "Le Mans", "Le Mans"],
        ["0", "1", "0"],
        ["7", "0", "0"],
    ]


def test_a_sparse_file_is_held_to_the_size_of_the_table_that_it_stands_for(monkeypatch):
    monkeypatch.setattr(size_limits, "MAX_BYTES", 40_000)
    with pytest.raises(InputError, match="Written out in full"):
        read_text(ARFF + "{}\n" * 10_000)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (ARFF + "NA,1,2,{0.5}", "Line 7 gives its row a weight"),
        (ARFF + "NA,1\n", "Line 7 does not have one value for each of the 3"),
        (ARFF + "{3 1}", "from 0 to 2"),
        (ARFF.replace("REAL", "relational"), "Line 5 .* is not an attribute"),
        (ARFF.replace("@DATA", ""), "no line “@data”"),
        (ARFF, "no rows"),
    ],
)
def test_a_faulty_arff_file_is_told_its_fault(text, said):
    with pytest.raises(InputError, match=said):
        read_text(text)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.text("{}'\"\\%,? \t\n01-NA", max_size=30))
def test_any_arff_rows_are_read_or_refused(rows):
    try:
        source = read_text(ARFF + rows)
    except InputError:
        return
    assert source.names == ("home town", "Class", "age")


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ((TABLES / "stata.dta").read_bytes(), "Stata data file.*CSV"),
        (b"<stata_dta><header><release>118", "Stata data file.*CSV"),
        (b"$FL2@(#) IBM SPSS STATISTICS", "SPSS data file.*CSV"),
        (gzip.compress(b"a,b\n1,2\n"), "compressed"),
    ],
    ids=["old Stata", "Stata", "SPSS", "gzip"],
)
def test_a_file_that_is_not_read_is_named_for_what_it_is(tmp_path, content, said):
    (tmp_path / "table").write_bytes(content)
    with pytest.raises(InputError, match=said):
        read_file(tmp_path / "table")


def test_a_last_full_stop_or_full_width_letters_make_no_new_category():
    spellings = ["<=50K.", ">50K", "<=50K", "\uff1e\uff15\uff10\uff2b", ">50K.", ""]
    source = table("age,pay", lambda i: f"{20 + i},{spellings[i % 6]}")
    assert source.field("pay").counts == [(">50K", 15), ("<=50K", 10)]
    assert "3 categories were merged" in source.notes[0]


@pytest.mark.parametrize("end", ["", ";;"])
def test_lines_that_are_each_one_quoted_cell_are_split_with_a_note(end):
    source = table(f'"hours,town,passed"{end}', lambda i: f'"{i}.5,""Ely, UK"",{passed(i)}"{end}')
    assert source.names == ("hours", "town", "passed")
    assert set(cells(source, "town")) == {"Ely, UK"}
    assert "Every line was one cell" in source.notes[0]


def test_codes_among_plain_numbers_are_text_but_amounts_and_slips_are_a_problem():
    booking = read_file(TABLES / "booking-codes.csv").field("Booking")
    assert not booking.problem
    assert {"L/2 63141", "384338"} <= set(booking.column.levels)
    for slip in ("USD {}", "about {}", "{}h"):
        source = table("x,y", lambda i, slip=slip: f"{i if i % 5 else slip.format(i)},{passed(i)}")
        assert "is not a number" in source.field("x").problem


def test_a_spare_copy_reads_its_table_again_in_the_same_way(tmp_path):
    path = tmp_path / "marks.csv"
    rows = (f"{999 if i == 9 else i},{passed(i)}" for i in range(40))
    path.write_text("\n".join(["hours,passed", *rows]))
    origin = Origin(path, missing=("999",), first_line=5)
    source = origin.read(unwatched)
    chosen = plan.guess(source, features=["hours"])
    data = prepare(source, chosen)
    recipes = {data: spare_copy.recipe_for_import(origin, (), chosen, data)}
    spare_copy.save(Document(Experiment.start().with_data(data)), recipes, tmp_path / "spare")
    again = spare_copy.load(tmp_path / "spare")[0].experiment.data
    assert len(again.training) + len(again.validation) == 36
