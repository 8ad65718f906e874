"""The worked example of an update: one row, as arithmetic and as a picture."""

from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.tabs.training import update_working
from chancelab.tabs.training.step_chart import StepChart
from chancelab.tabs.training.update_working import WEIGHTS, update_rows
from chancelab.tabs.training.weight_hills import WeightHills
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, holder, row
from chancelab.widgets.numbers import Slider, steps
from chancelab.widgets.text import Markup, Text, joined, markup
from chancelab.wording import phrases
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import OneRowUpdate
from chancelab_core.support.translation import Phrase, tr

_STAGES = {
    "row": Phrase("The row"),
    "logit": Phrase("z = w₁ × x₁ + w₂ × x₂ + b"),
    "error": Phrase("Its error"),
    "pushes": Phrase("Its contributions"),
    "moves": Phrase("After the next step"),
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
        self.hills = page.for_lessons("hills", WeightHills(WEIGHTS))
        weights, bench = (one.step_w1, one.step_w2, one.step_b), page.bench
        self.hills.rolled.connect(lambda place, value: bench.preview(weights[place].to(value)))
        self.hills.released.connect(bench.release)
        take = page.for_lessons(
            "take_step", Button(tr("Take the step"), self._take_step, "primary")
        )
        self._beside = holder(column(*self.stages.values(), (self.hills, 100), None))
        self._pictured = holder(row((self.chart, 1), (self._beside, 1), spacing=14))
        self.table = page.named("example", Grid(tr("The update from one row")))
        restore = page.button("restore", tr("Restore"), self._restore, "link")
        super().__init__(
            tr("A worked example, on one row"),
            Bar(w1, w2, b, rate, take),
            Bar(x1, x2, label, None, self.view),
            self.working,
            (self._pictured, 2),
            (self.table, 1),
            note=tr("For practice: it does not touch the real model."),
            corner=restore,
        )

    def refresh(self, experiment: Experiment) -> None:
        page, example, data = self._page, experiment.examples.update, experiment.data
        staged = any(name in page.only for name in (*_STAGES, "hills"))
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
        if "hills" in page.only:
            self.hills.let_roll("rolling" in page.only)
            self.hills.show_step(example, is_covered(page, "pushes"), moving)
        logit, error, *pushes, rule = update_working.in_full(example)
        self.working.setText(_lines([logit, error, *pushes, rule]))
        names = phrases.input_names(data) if data.has_story else ()
        stages = (
            update_working.given(example, names, label),
            [logit],
            *update_working.stages(example),
        )
        for (name, text), lines in zip(self.stages.items(), stages, strict=True):
            text.setText(joined([markup("<b>{}</b>", _STAGES[name]()), *lines]))
        self.table.show_rows(
            [tr("Weight"), tr("Before"), tr("Contribution"), tr("Change"), tr("After")],
            update_rows(WEIGHTS, example.step, None),
        )

    def _take_step(self) -> None:
        self._page.bench.edit(lambda now: now.with_group(now.examples.update.stepped()))

    def _restore(self) -> None:
        self._page.bench.edit(lambda experiment: experiment.with_group(OneRowUpdate()))


def _lines(lines: list[Markup]) -> Markup:
    return joined([markup('<div style="margin: 5px 0">{}</div>', line) for line in lines], "")
