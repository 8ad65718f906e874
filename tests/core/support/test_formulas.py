"""Typed arithmetic. The expected values are from a calculator, or from exact fractions."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core.course import answers
from chancelab_core.support import formulas
from chancelab_core.support.errors import InputError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-ln(0.2)", 1.609438),
        ("-In(0.2)", 1.609438),
        ("-ln 0.2", 1.609438),
        ("−LN(0,2)", 1.609438),
        ("1/(1+0.135)", 0.881057),
        ("1 ÷ (1 + e^−2)", 0.880797),
        ("1/(1+exp(-2))", 0.880797),
        ("1 − 0.8² − 0.2²", 0.32),
        ("3 x 4 + 2×5", 22),
        ("80% * 100", 80),
        ("2(1+3)", 8),
        ("(3/5)(1/3)", 0.2),
        ("1e-3*2", 0.002),
        ("-2^2", -4),
    ],
)
def test_a_formula_comes_to_what_a_calculator_says(text, value):
    assert answers.meanings(text) == [pytest.approx(value, abs=1e-6)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("log(0.2)", "Write ln"),
        ("1/(1+", "cannot be worked out"),
        ("1/(2-2)", "no value"),
        ("ln(0)", "no value"),
        ("9^9^9^9", "no value"),
        ("(-8)^0.5", "no value"),
        ("1,500+2", "no comma"),
        ("ln+1", "cannot be worked out"),
        ("ln", "cannot be worked out"),
        ("__import__('os')", "cannot be worked out"),
        ("(1).real", "cannot be worked out"),
        ("True+1", "not a number"),
    ],
)
def test_what_is_not_arithmetic_is_sent_back_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        answers.meanings(text)


@given(st.text("0123456789.,+-*/^()%² xelnp_if", max_size=14) | st.text(max_size=8))
def test_any_text_gives_a_number_or_a_message(text):
    try:
        found = answers.meanings(text)
    except InputError as error:
        assert str(error)
    else:
        assert all(one is None or isinstance(one, int | float | Fraction) for one in found)


@given(st.integers(0, 999), st.integers(1, 999), st.integers(1, 999))
def test_arithmetic_agrees_with_exact_fractions(a, b, c):
    assert formulas.evaluate(f"{a} − {b} / ({c} + {a})") == pytest.approx(a - Fraction(b, c + a))


def test_a_formula_of_figures_has_no_value_if_one_of_them_has_none():
    figures = {"before.cost": 30, "cost": 12, "precision": None}
    assert formulas.evaluate("before.cost - cost", figures.get) == 18
    assert formulas.evaluate("2 * precision", figures.get) is None
