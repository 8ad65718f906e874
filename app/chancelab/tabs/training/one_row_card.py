"""The worked example of an update: one row, as arithmetic and as a picture."""

from collections.abc import Sequence

from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.tabs.training.push_chart import PushChart
from chancelab.tabs.training.step_chart import StepChart
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, holder, row
from chancelab.widgets.numbers import Slider, steps
from chancelab.widgets.text import Markup, Text, joined, markup
from chancelab.wording import phrases
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import OneRowUpdate
from chancelab_core.models.worked_steps import Update
from chancelab_core.support.number_format import bracketed, chance, equals, fixed, plain
from chancelab_core.support.translation import Phrase, tr

_WEIGHTS = ("w₁", "w₂", "b")
_STAGES = {
    "row": Phrase("The row"),
    "logit": Phrase("z = w₁ × x₁ + w₂ × x₂ + b"),
    "error": Phrase("Its error"),
    "pushes": Phrase("Its contributions"),
    "moves": Phrase("The new weights"),
}
"""The working a stage at a time, for a lesson to show beside the picture."""


class OneRowCard(Card):
    def __init__(self, page: Page) -> None:
        self._page, one = page, OneRowUpdate
        w1, w2, b, x1, x2 = (
            page.slider(setting, steps(-30, 30, 10), 220, width=56)
            for setting in (one.step_w1, one.step_w2, one.step_b, one.step_x1, one.step_x2)
        )
        rate = page.slider(one.step_rate, steps(1, 20, 10), 220, width=56)
        self._sliders = [s for part in (w1, w2, b, x1, x2, rate) for s in part.findChildren(Slider)]
        label = page.options(one.step_label, {1: "▲ 1", 0: "● 0"})
        self.view = Segmented(tr("Show"), {False: tr("Sums"), True: tr("Picture")}, "segment")
        self.view.show_value(False)
        self.view.chosen.connect(page.update_view)
        self.working = page.named("working", Text(role="formula"))
        self.chart = page.named("picture", StepChart())
        self.stages = {name: page.named(name, Text(role="working")) for name in _STAGES}
        self.arrows = page.for_lessons("arrows", PushChart(_WEIGHTS))
        self._beside = holder(column(*self.stages.values(), (self.arrows, 100), None))
        self._pictured = holder(row((self.chart, 1), (self._beside, 1), spacing=14))
        self.table = page.named("example", Grid(tr("The update from one row")))
        restore = page.button("restore", tr("Restore"), self._restore, "link")
        super().__init__(
            tr("A worked example, on one row"),
            Bar(w1, w2, b, rate),
            Bar(x1, x2, label, None, self.view),
            self.working,
            (self._pictured, 2),
            (self.table, 1),
            note=tr("For practice: it does not touch the real model."),
            corner=restore,
        )

    def refresh(self, experiment: Experiment) -> None:
        page, example, data = self._page, experiment.examples.update, experiment.data
        staged = any(name in page.only for name in (*_STAGES, "arrows"))
        pictured = "picture" in page.only if page.only else self.view.value()
        for slider in self._sliders:
            slider.setVisible(bool(page.only))
        self.working.setVisible(bool(page.only) or not pictured)
        self._pictured.setVisible(pictured or staged)
        self._beside.setVisible(staged)
        label = f"y = {example.step_label}"
        if data.has_story:
            label += f" ({phrases.classes(data)[example.step_label]})"
        moving = page.shows("after") and not is_covered(page, "moves")
        self.chart.show_row(example, label, page.shows("error_bar"), moving)
        self.arrows.show_step(example.step, is_covered(page, "pushes"), moving)
        logit, error, *pushes, rule = _working(example)
        self.working.setText(_lines([logit, error, *pushes, rule]))
        names = phrases.input_names(data) if data.has_story else ()
        stages = _row(example, names, label), [logit], *_stages(example)
        for (name, text), lines in zip(self.stages.items(), stages, strict=True):
            text.setText(joined([markup("<b>{}</b>", _STAGES[name]()), *lines]))
        self.table.show_rows(
            [tr("Weight"), tr("Before"), tr("Contribution"), tr("Change"), tr("After")],
            update_rows(_WEIGHTS, example.step, None),
        )

    def _restore(self) -> None:
        self._page.bench.edit(lambda experiment: experiment.with_group(OneRowUpdate()))


def _lines(lines: list[Markup]) -> Markup:
    return joined([markup('<div style="margin: 5px 0">{}</div>', line) for line in lines], "")


def _term(value: float) -> str:
    return bracketed(plain(value, 4))


def _row(example: OneRowUpdate, names: Sequence[str], label: str) -> list[Markup]:
    meanings = [f" ({phrases.named(name)})" for name in names] or ["", ""]
    inputs = zip(("x₁", "x₂"), example.prediction.inputs, meanings, strict=True)
    return [*(markup("{} = {}{}", x, plain(v), name) for x, v, name in inputs), markup("{}", label)]


def _stages(example: OneRowUpdate) -> list[list[Markup]]:
    """The error, the contributions and the new weights."""
    case, step = example.prediction, example.step
    error, rate = step.gradient[-1], plain(example.step_rate)
    pushes = zip(_WEIGHTS, (*case.inputs, 1), step.gradient, strict=True)
    moves = zip(_WEIGHTS, step.before, step.gradient, step.after, strict=True)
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


def _working(example: OneRowUpdate) -> list[Markup]:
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
                _WEIGHTS, ("x₁", "x₂"), case.inputs, step.gradient, strict=False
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
