"""Most of a large table is read by numpy. It must mean what the same cells mean in a small one."""

import numpy as np
import pandas as pd
import pytest

from chancelab_core.importing.origin import read_text


def deep(cell, separator=","):
    """A table of whole numbers with this one cell on line 6002."""
    rows = [f"{row % 7}{separator}{row % 2}" for row in range(20_000)]
    rows[6000] = f"{cell}{separator}0"
    return read_text("\n".join([f"n{separator}y", *rows])).field("n")


@pytest.mark.parametrize(
    ("cell", "value"),
    [("2.5", 2.5), ("-3", -3), ("1e3", 1000), ("1234567890123456.5", 1234567890123456.5)],
)
def test_any_number_may_turn_up_among_whole_numbers(cell, value):
    assert deep(cell).usable().values[5999:6002].tolist() == [0, value, 2]


@pytest.mark.parametrize("cell", ["", "NA", "?", "n/a", "NaN"])
def test_a_gap_may_turn_up_among_whole_numbers(cell):
    assert np.flatnonzero(deep(cell).missing).tolist() == [6000]


@pytest.mark.parametrize("cell", ["1.000", "1,000", "0" * 16 + "1e300", "1e300", "inf"])
def test_a_doubtful_cell_among_whole_numbers_is_named(cell):
    assert deep(cell, ";").problem.startswith("Line 6002, column “n”")


def test_a_short_line_does_not_make_up_for_a_long_one():
    rows = ["1,2,0", "3,4,1"] * 10_000
    rows[6000:6002] = "5,6", "7,8,1,"
    source = read_text("\n".join(["a,b,y", *rows]))
    assert source.field("b").usable().values[6000:6002].tolist() == [6, 8]
    assert np.flatnonzero(source.field("y").missing).tolist() == [6000]


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ",", "na_rep": "NA"}])
def test_the_widest_table_holds_what_pandas_wrote(options):
    random = np.random.default_rng(2)
    table = pd.DataFrame(random.normal(size=(600, 500)).round(2)).add_prefix("x")
    table = table.mask(random.random(table.shape) < 0.05)
    table = table.assign(
        **{name: table[name].round().astype("Int64") for name in table.columns[::4]}
    )
    source = read_text(table.to_csv(index=False, **options))
    read = np.transpose([source.field(name).usable().values for name in table])
    np.testing.assert_array_equal(read, table.astype(float))
