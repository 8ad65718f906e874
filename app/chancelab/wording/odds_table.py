"""Odds ratios in words and figures, for the page and the report alike."""

import math

from chancelab.wording import phrases
from chancelab.wording.text_direction import without_marks
from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.support.number_format import equals, fixed, plain
from chancelab_core.support.translation import Phrase, tr, tr_in

MEANING = Phrase(
    "An odds ratio is exp(weight × step): what the odds of “{outcome}” are multiplied by, with the "
    "other columns held equal. Weights and standard errors are for a step of 1, and intervals and "
    "p-values are Wald’s. They show a pattern in these rows, which need not be a cause."
)
_FOR_A_NUMBER = Phrase("Each {step} more of {column} multiplies the odds of “{outcome}” by {ratio}")
_FOR_A_CATEGORY = Phrase(
    "With {column} {category}, the odds of “{outcome}” are {ratio} times those with {reference}"
)
_NONE = "–"


def step_of(one: Coefficient) -> float:
    return one.term.step if one.term else 1.0


def name(one: Coefficient) -> str:
    term = one.term
    if term is None:
        return tr("Bias (intercept)")
    column = phrases.named(phrases.input_name(term.column), 30)
    if term.category is None or term.reference is None:
        return tr("{column}, each {step}", column=column, step=phrases.amount(term.step))
    category, reference = phrases.named(term.category), phrases.named(term.reference)
    return tr(
        "{column}: {category}, against {reference}",
        column=column,
        category=category,
        reference=reference,
    )


def ratio(value: float) -> str:
    """With digits enough to tell it from 1, and from 0."""
    if math.isinf(value) or value > 1e6:
        return "> " + phrases.amount(1e6)
    if value < 1e-6:
        return "< " + plain(1e-6)
    if value < 0.1:
        return plain(value, 2)
    return fixed(value, 0 if value >= 1000 else 3 if 0 < abs(value - 1) < 0.05 else 2)


def interval(one: Coefficient) -> str:
    ends = one.interval(step_of(one))
    if ends is None:
        return _NONE
    return tr("{low} to {high}", low=ratio(ends[0]), high=ratio(ends[1]))


def weight(value: float | None) -> str:
    """Four decimals as textbooks print them, or four digits if it is smaller than that."""
    if value is None:
        return _NONE
    return plain(value, 4) if abs(value) < 0.1 else fixed(value, 4)


def test_header() -> list[str]:
    return [tr("Standard error"), "z", tr("p-value")]


def test_cells(one: Coefficient) -> list[str]:
    if one.z is None or one.p_value is None:
        return [_NONE] * 3
    p = "< " + fixed(0.0001, 4) if one.p_value < 0.0001 else fixed(one.p_value, 4)
    return [weight(one.standard_error), fixed(one.z, 2), p]


def header() -> list[str]:
    return [tr("Odds ratio"), tr("95% interval"), tr("Weight")]


def cells(one: Coefficient) -> list[str]:
    if one.term is None:
        return ["", "", weight(one.weight)]
    return [ratio(one.odds_ratio(one.term.step)), interval(one), weight(one.weight)]


def in_full_detail(found: list[Coefficient]) -> tuple[list[str], list[list[str]]]:
    rows = [[name(one), *cells(one), *test_cells(one)] for one in found]
    return [tr("Column"), *header(), *test_header()], rows


def for_a_spreadsheet(found: list[Coefficient]) -> tuple[list[str], list[list[str]]]:
    """A number in every cell, with ten digits."""
    rows = []
    for one in found:
        step = step_of(one)
        ends = one.interval(step) or (None, None)
        figures = (
            one.weight,
            one.standard_error,
            one.z,
            one.p_value,
            step,
            one.odds_ratio(step),
            *ends,
        )
        words = without_marks(name(one))
        rows.append([words, *("" if value is None else plain(value, 10) for value in figures)])
    names = [
        tr_in("the amount by which an input rises", "Step"),
        tr("Odds ratio"),
        tr("95% from"),
        tr("95% to"),
    ]
    return [tr("Column"), tr("Weight"), *test_header(), *names], rows


def sentence(one: Coefficient, outcome: str) -> str:
    term = one.term
    if term is None:
        return tr(
            "The bias is the logit when every number is 0 and every category is the reference"
        )
    places = {
        "column": phrases.named(phrases.input_name(term.column), 30),
        "outcome": outcome,
        "ratio": ratio(one.odds_ratio(term.step)),
    }
    if term.category is None or term.reference is None:
        return _FOR_A_NUMBER(step=phrases.amount(term.step), **places)
    return _FOR_A_CATEGORY(
        category=phrases.named(term.category), reference=phrases.named(term.reference), **places
    )


def working(one: Coefficient, fitted: bool) -> str:
    """The sum that a pencil can check, and how far to trust it."""
    if one.term is None:
        return tr("It is {bias}. No real case need be like that.", bias=weight(one.weight))
    step, ends = one.term.step, one.interval(one.term.step)
    power = weight(one.weight) if step == 1 else f"{plain(step)} × {weight(one.weight)}"
    parts = [
        tr(
            "exp({power}) {result}, with the other columns held equal.",
            power=power,
            result=equals(ratio(one.odds_ratio(step))),
        )
    ]
    if not fitted:
        parts.append(tr("That is where the updates have got to. The best fit may be far from it."))
    elif ends and ends[0] <= 1 <= ends[1]:
        parts.append(tr("Its interval takes in 1, so this could be luck."))
    else:
        parts.append(tr("That is a pattern in these rows, and need not be a cause."))
    return " ".join(parts)
