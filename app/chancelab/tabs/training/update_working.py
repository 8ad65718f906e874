"""The arithmetic of an update, as lines and as the rows of a table."""

from collections.abc import Sequence

from chancelab.widgets.cells import cell
from chancelab.widgets.text import Markup, markup
from chancelab.wording import phrases
from chancelab_core.experiment.probability_examples import OneRowUpdate
from chancelab_core.models.worked_steps import Update
from chancelab_core.support.number_format import bracketed, chance, equals, fixed, plain
from chancelab_core.support.translation import tr

WEIGHTS = ("w₁", "w₂", "b")


def _term(value: float) -> str:
    return bracketed(plain(value, 4))


def given(example: OneRowUpdate, names: Sequence[str], label: str) -> list[Markup]:
    """The row's inputs and its label."""
    meanings = [f" ({phrases.named(name)})" for name in names] or ["", ""]
    inputs = zip(("x₁", "x₂"), example.prediction.inputs, meanings, strict=True)
    return [*(markup("{} = {}{}", x, plain(v), name) for x, v, name in inputs), markup("{}", label)]


def stages(example: OneRowUpdate) -> list[list[Markup]]:
    """The error, the contributions and the new weights."""
    case, step = example.prediction, example.step
    error, rate = step.gradient[-1], plain(example.step_rate)
    pushes = zip(WEIGHTS, (*case.inputs, 1), step.gradient, strict=True)
    moves = zip(WEIGHTS, step.before, step.gradient, step.after, strict=True)
    return [
        [
            markup(
                tr("p − y = {p} − {y} = <b>{error}</b>"),
                p=plain(round(case.p, 2)),
                y=example.step_label,
                error=plain(round(case.p, 2) - example.step_label),
            )
        ],
        [
            markup(
                tr("for {w}: {error} × {value} = <b>{part}</b>"),
                w=w,
                error=plain(error, 4),
                value=_term(x),
                part=plain(part, 4),
            )
            for w, x, part in pushes
        ],
        [
            markup("{} = {} − {} × {} = <b>{}</b>", w, plain(old), rate, _term(part), plain(new, 4))
            for w, old, part, new in moves
        ],
    ]


def in_full(example: OneRowUpdate) -> list[Markup]:
    """The logit, the error, each contribution, and the rule for the change."""
    case, step = example.prediction, example.step
    terms = zip(case.model.weights, case.inputs, strict=True)
    products = " + ".join(f"{bracketed(plain(w))} × {bracketed(plain(x))}" for w, x in terms)
    return [
        markup("z = {} + {} = {}", products, bracketed(plain(example.step_b)), plain(case.z)),
        markup(
            tr("p {p}, so p − y = <b>{gradient}</b>"),
            p=equals(plain(case.p, 4) if 1e-4 < case.p < 0.9999 else chance(case.p)),
            gradient=plain(step.gradient[-1], 4),
        ),
        *(
            markup(
                tr("for {w}: (p − y) × {x} = {error} × {value} = <b>{part}</b>"),
                w=w,
                x=x,
                error=_term(step.gradient[-1]),
                value=bracketed(plain(value)),
                part=plain(part, 4),
            )
            for w, x, value, part in zip(
                WEIGHTS, ("x₁", "x₂"), case.inputs, step.gradient, strict=False
            )
        ),
        markup(tr("change = −{step_rate} × contribution"), step_rate=plain(example.step_rate)),
    ]


def update_rows(names: Sequence[str], step: Update, places: int | None) -> list[list[str]]:
    def text(value: float) -> str:
        return plain(value, 4) if places is None else fixed(value, places)

    return [
        [
            name,
            text(before),
            text(gradient),
            "+" * (change > 0) + text(change),
            cell(text(after), strong=True),
        ]
        for name, before, gradient, change, after in zip(
            names,
            step.before.tolist(),
            step.gradient.tolist(),
            step.change.tolist(),
            step.after.tolist(),
            strict=True,
        )
    ]
