from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core.experiment.experiment import SETTINGS
from chancelab_core.support import limits, number_format, number_parsing
from chancelab_core.support.errors import InputError

LIMITS = {name: one.limit for name, one in SETTINGS.items() if one.limit} | {
    name: one for name, one in vars(limits).items() if isinstance(one, limits.Limit)
}


@pytest.mark.parametrize(
    "text", ["0.75", "0,75", " 75 %", "3/4", ".75", "7.5e-1", "1,5 / 2", "+0.750", "0,750"]
)
def test_a_number_is_read_however_it_is_typed(text):
    assert number_parsing.parse(text) == F(3, 4)


@pytest.mark.parametrize(
    "text", ["", "nan", "inf", "1/0", "1..2", "1e999999999", "half", "9" * 5000, "1_0"]
)
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        number_parsing.parse(text)


def test_a_comma_that_could_mean_two_things_is_not_guessed():
    with pytest.raises(InputError, match=r"1\.5 or 1500"):
        number_parsing.parse("1,500")
    assert (
        number_parsing.parse("1,500", whole=True)
        == number_parsing.parse("1.500", whole=True)
        == 1500
    )
    assert number_parsing.parse("1,500.5") == F(3001, 2)


@given(st.text(st.sampled_from("0123456789.,/%e-+− x"), max_size=10), st.sampled_from(list(LIMITS)))
def test_any_typing_gives_a_value_in_range_or_a_message_naming_the_field(text, name):
    limit = LIMITS[name]
    try:
        outcome = limit.low <= float(limit.parse(text)) <= limit.high
    except InputError as error:
        outcome = limit.what() in str(error)
    assert outcome


@pytest.mark.parametrize("name", LIMITS)
def test_both_ends_of_a_range_can_be_typed(name):
    limit = LIMITS[name]
    for end in (limit.low, limit.high):
        if abs(end) < 1e20:
            assert float(limit.parse(number_format.plain(end, 12))) == end


def test_rounding_is_not_certainty():
    assert [number_format.chance(p) for p in (0.0, 0.0004, 0.0005, 0.9994, 0.9996, 1.0)] == [
        "< 0.001",
        "< 0.001",
        "0.001",
        "0.999",
        "> 0.999",
        "> 0.999",
    ]
    assert [number_format.share(p) for p in (0, 1e-9, 1, None)] == [
        "0.000",
        "< 0.001",
        "1.000",
        "undefined",
    ]


def test_numbers_are_rounded_as_with_a_pencil():
    assert [number_format.fixed(v, 2) for v in (0.125, 2.675, -0.001, -1.5)] == [
        "0.13",
        "2.68",
        "0.00",
        "−1.50",
    ]
    assert [number_format.plain(v) for v in (0.1 + 0.2, 100.0, 1234567.8, 4.25e-18)] == [
        "0.3",
        "100",
        "1234568",
        "4.25e−18",
    ]


@given(st.floats(-1e9, 1e9).filter(lambda value: not 0 < abs(value) < 1e-90))
def test_what_is_shown_can_be_typed_back(value):
    assert float(number_parsing.parse(number_format.plain(value, 15))) == pytest.approx(
        value, rel=1e-14, abs=0
    )


def test_a_fraction_too_small_for_a_float_is_not_shown_as_zero():
    assert number_format.exact(F(1, 3 * 10**400)) == "3.333e−401"
