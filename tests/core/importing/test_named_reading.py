"""The user names the cells that mean "missing", and the line where the data starts."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chancelab_core.importing.origin import Origin, read_text
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import unwatched

REGIONS = "region,hours\nNA,1.5\nEU,999\nNA,999.0\n,2.5\nEU,-9\nEU,refused\nEU,4\n"


def test_the_usual_list_takes_na_and_says_so():
    region = read_text(REGIONS).field("region")
    assert (region.known, region.gap_words) == (4, ("NA",))


def test_a_named_list_replaces_the_usual_one():
    source = Origin(REGIONS, missing=("999", "-9", "Refused")).read(unwatched)
    assert source.field("region").counts == [("EU", 4), ("NA", 2)]
    assert source.field("region").gap_words == ()
    hours = source.field("hours")
    assert hours.usable().values[~hours.missing].tolist() == [1.5, 2.5, 4]
    assert set(hours.gap_words) == {"999", "-9", "refused"}


def test_a_dash_among_numbers_is_a_gap_only_in_the_usual_list():
    text = "x,y\n1,a\n2,b\n-,a\n3,b\n"
    assert read_text(text).field("x").gap_words == ("-",)
    assert "“-” is not a number" in read_text(text, missing=()).field("x").problem


GAPS = ["NA", "?", "NaN", "null", "999", "-9", "none", "."]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.dictionaries(st.integers(0, 15_999), st.sampled_from([*GAPS, ""]), max_size=4),
    st.none() | st.lists(st.sampled_from(GAPS), max_size=5),
)
def test_gaps_anywhere_in_a_long_file_follow_the_list(placed, named):
    rows = (f"{placed.get(i, f'{i % 7}.5')},{i % 2}" for i in range(16_000))
    field = read_text("\n".join(["x,y", *rows]), missing=named).field("x")
    gaps = {"", *(["NA", "?", "NaN", "null", "."] if named is None else named)}
    assert np.flatnonzero(field.missing).tolist() == sorted(i for i in placed if placed[i] in gaps)
    assert set(field.gap_words) == (set(placed.values()) & gaps) - {""}
    assert bool(field.problem) == bool(set(placed.values()) - gaps - {"999", "-9"})


ROWS = [f"{i}.5,{'yes' if i % 3 else 'no'}" for i in range(150)]


@pytest.mark.parametrize(
    "above",
    [
        ["hours,passed", "0.5,no", "1.5,no"],
        ["A title", "", "hours,passed", "(h),yes/no"],
        [*(f"Remark {i}; of no; use" for i in range(300)), "hours,passed"],
        ["hours,passed", *ROWS, *ROWS],
    ],
)
def test_the_data_starts_at_the_named_line_under_the_best_header(above):
    source = read_text("\n".join([*above, *ROWS]), first_line=len(above) + 1)
    assert (source.names, len(source)) == (("hours", "passed"), 150)
    assert source.lines[0] == len(above) + 1


def test_naming_the_line_settles_whether_there_is_a_header():
    text = "2019,2020\n1,2\n3,4\n"
    assert read_text(text, first_line=2).names == ("2019", "2020")
    assert len(read_text("a,b\nc,d\ne,f\n", first_line=1)) == 3


@pytest.mark.parametrize(("line", "said"), [(0, "before line 1"), (9, "ends at line 3")])
def test_a_line_outside_the_table_is_refused(line, said):
    with pytest.raises(InputError, match=said):
        read_text("a,b\n1,2\n3,4\n", first_line=line)
