"""From weights and inputs to z, and from z to p."""

import math

import numpy as np
from PySide6.QtCore import Qt

from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.tabs.probability import label_words
from chancelab.tabs.probability.case_chart import CaseChart
from chancelab.tabs.probability.case_pictures import CrowdChart, PushChart
from chancelab.tabs.probability.reward import is_earned
from chancelab.widgets.cards import Card, Figure
from chancelab.widgets.cells import bar_cell, cell, choice_cell
from chancelab.widgets.controls import Choice, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import row
from chancelab.widgets.numbers import NumberField
from chancelab.widgets.text import Text, markup
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import calculator_case
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import Calculator
from chancelab_core.models import logistic
from chancelab_core.models.worked_steps import Prediction
from chancelab_core.support.limits import MAX_ROWS, TERM, Limit
from chancelab_core.support.number_format import bracketed, chance, equals, fixed, grouped, plain
from chancelab_core.support.translation import Phrase, tr

_REACH = 8.0


class CalculatorPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        example = self.button("example", tr("Worked example"), self._take_example)
        self.take = self.button("take", tr("Use the trained model, on:"), self._take_row)
        self.rows = Choice(
            tr("Set of rows"), {"training": tr("training"), "validation": tr("validation")}
        )
        self.rows.chosen.connect(self._take_row)
        self.row = NumberField(Limit(Phrase("The row"), 1, 10 * MAX_ROWS, whole=True), 72)
        self.row.entered.connect(self._take_line)
        self.row.refused.connect(bench.refused)
        self._place = 0
        self._lines: list[calculator_case.Line] = []
        self._row_choice = Labelled("row", self.row)
        self.z = self.figure("z", tr("The logit, z"))
        self.p = self.figure("p", tr("The probability of label 1, p"))
        self.exp = self.for_lessons("exp", Figure(tr("exp(−z)")))
        self.reading = self.figure("reading", tr("What it means"))
        self.terms = self.named("terms", Grid(tr("Weights and inputs"), row_height=38))
        self.terms.edited.connect(self._edit)
        self.working = self.named("working", Text(role="working"))
        self.chart = self.named(
            "chart", Chart(tr("The sigmoid"), "z", "p", cursor=Qt.CursorShape.SplitHCursor)
        )
        self._guides = self.chart.add(Curve("muted", 1, "dashed"))
        self._curve = self.chart.add(Curve("accent", 2.5))
        self.point = self.chart.add(Dots("accent", size=18))
        self._note = self.chart.add(Note("accent", 13, bold=True))
        z = np.linspace(-_REACH, _REACH, 97)
        self._curve.show(z, logistic.sigmoid(z))
        self.chart.frame((-_REACH - 0.3, _REACH + 0.3), UNIT)
        self.chart.dragged.connect(self._drag)
        self.chart.released.connect(bench.release)
        self.chart.nudged.connect(self._nudge)
        self.case = self.for_lessons("case", CaseChart(self.shows))
        self.case.moved.connect(lambda inputs: bench.preview(Calculator.inputs.to(inputs)))
        self.case.released.connect(bench.release)
        self.pushes = self.for_lessons("pushes", PushChart())
        self.crowd = self.for_lessons("crowd", CrowdChart())
        self._given = Card(
            tr("Weigh the inputs"),
            (self.terms, 100),
            (self.case, 100),
            self.working,
            None,
            note=tr("Click a box to change it."),
        )
        self._made = Card(
            tr("Bend z into a chance"),
            row((self.chart, 3), (self.pushes, 3), (self.crowd, 2), spacing=16),
            note=tr("Drag the point: the bias follows."),
        )
        self.lay_out(
            [example, self.take, self.rows, self._row_choice],
            [self.z, self.exp, self.p, self.reading],
            self._given,
            self._made,
        )

    def keep_to(self, names: tuple[str, ...]) -> None:
        if names != self.only:
            self.case.fog.cover_again()
        super().keep_to(names)

    def refresh(self, experiment: Experiment) -> None:
        example, data = experiment.examples.calculator, experiment.data
        prediction = example.prediction
        z, p = prediction.z, prediction.p
        idle = experiment.model.why_no_updates
        self.take.disable_because(idle)
        self.rows.setEnabled(not idle)
        self._row_choice.setEnabled(not idle)
        self._row_choice.label.setText(tr("row") if data.truth else tr("line"))
        lines = getattr(data, self.rows.value()).lines
        self._place = self._place if self._place < len(lines) else 0
        # Once the case has been typed over, it is no longer that row of the table.
        rows = getattr(data, self.rows.value())
        other = data.is_table and not idle and example.names != Calculator().names
        other = (
            other
            and experiment.with_calculator_on(rows, self._place).examples.calculator.inputs
            != example.inputs
        )
        self.row.show_value(int(lines[self._place]) if len(lines) and not other else None)
        self.z.show_value(plain(z, 5), tr("weight × input, summed, plus the bias"))
        own = data.is_table and list(example.names) == data.input_names
        outcome = phrases.outcomes(data)[1] if own else label_words.label_in_sentence(data, 1)
        self.p.show_value(
            chance(p),
            tr("the sigmoid of z") if self.shows("chart") else tr("0 is never, and 1 is always"),
            tr("The probability of {outcome}, p", outcome=outcome),
        )
        self.reading.show_value(
            _in_a_hundred(p), tr("such cases have {outcome}; this one may not", outcome=outcome)
        )
        self._show_working(example, prediction, data)
        self._show_pictures(example, label_words.label_names(data))
        at = min(max(z, -_REACH), _REACH)
        self._guides.show([-_REACH - 0.3, at, at], [p, p, UNIT[0]])
        self.point.show([at], [p], lambda _: f"z = {plain(z, 5)}, p {equals(chance(p))}")
        words = f"p {equals(chance(p))}" + (", " + tr("off the chart") if at != z else "")
        self._note.show(words, at, p, _clear_of_the_curve(z))
        self.chart.describe(
            tr("On the sigmoid, z = {z} gives p {p}.", z=plain(z, 5), p=equals(chance(p)))
        )

    def _show_pictures(self, example: Calculator, labels: tuple[str, str]) -> None:
        """These would crowd the whole page, so they appear only where a step names them."""
        if "case" in self.only:
            self.case.show_case(example, fog_lifted=is_earned(self, "fog"))
        if "pushes" in self.only:
            self.pushes.show_case(example, labels, self.shows("bias_push"))
        if "exp" in self.only:
            against = math.exp(min(-example.prediction.z, 700))  # any more would overflow
            note = tr("{zero} for each 1 {one}", zero=labels[0], one=labels[1])
            self.exp.show_value(plain(against, 3), note)
        if "crowd" in self.only:
            self.crowd.show_chance(example.prediction.p, labels)
        self._given.title.setText(tr("Weigh the inputs") if self.shows("terms") else tr("One case"))
        title = tr("Weigh and add") if "pushes" in self.only else tr("100 cases just like it")
        self._made.title.setText(tr("Bend z into a chance") if self.shows("chart") else title)

    def _show_working(self, example: Calculator, prediction: Prediction, data: Data) -> None:
        terms = list(zip(example.weights, example.inputs, prediction.products, strict=True))
        largest = max(2.0, *map(abs, (*prediction.products, example.bias, prediction.z)))

        digits = min(15, 5 + int(math.log10(largest)))  # large products may nearly cancel

        def push(value: float) -> str:
            return bar_cell(plain(value, digits), value / largest)

        def box(value: float) -> str:
            return cell(plain(value, digits + 1), editable=True)

        self._lines, rows = calculator_case.lines(example, data), []
        for line in self._lines:
            weight, value, product = (0.0, 0.0, 0.0) if line.place is None else terms[line.place]
            given = box(value)
            if line.category is not None:
                given = choice_cell(line.category, [name for name, _ in line.choices])
            weighed = cell(tr("reference"), faint=True) if line.place is None else box(weight)
            rows.append([phrases.input_name(line.name), weighed, given, push(product)])
        rows.append([tr("bias"), box(example.bias), "1", push(example.bias)])
        rows.append([cell(tr("sum, z"), strong=True), "", "", push(prediction.z)])
        self.terms.show_rows([tr("Input"), tr("Weight"), tr("Value"), tr("Product")], rows)
        self.terms.cap_height()
        products = [
            f"{bracketed(plain(w, digits))} × {bracketed(plain(x, digits))}" for w, x, _ in terms
        ]
        total = " + ".join([*products, bracketed(plain(example.bias, digits))])
        self.working.setText(
            markup(
                "z = {} = <b>{}</b><p>p = 1 / (1 + e<sup>−z</sup>) = 1 / (1 + e<sup>{}</sup>) <b>{}</b></p>",
                total if len(terms) <= 3 else tr("the sum of the products"),
                plain(prediction.z, 5),
                plain(-prediction.z, 5),
                equals(chance(prediction.p, 4)),
            )
        )

    def _edit(self, row: int, column: int, text: str) -> None:
        line = self._lines[row] if row < len(self._lines) else None

        def change(experiment: Experiment) -> Experiment:
            example = experiment.examples.calculator
            if line and line.choices and column == 2:
                return experiment.with_group(calculator_case.with_category(example, line, text))
            value = float(TERM.parse(text))
            if line is None or line.place is None:
                return experiment.set(Calculator.bias.to(value))
            setting = Calculator.weights if column == 1 else Calculator.inputs
            values = list(experiment.get(setting))
            values[line.place] = value
            return experiment.set(setting.to(tuple(values)))

        self.bench.edit(change)

    def _drag(self, z: float) -> None:
        self.bench.preview(
            Calculator.bias.to(
                self.bench.experiment.examples.calculator.prediction.bias_for(round(z, 1))
            )
        )

    def _nudge(self, across: int, up: int) -> None:
        self.bench.set(
            Calculator.bias.to(
                round(self.bench.experiment.examples.calculator.bias + (across + up) / 10, 9)
            )
        )

    def _take_example(self) -> None:
        self.bench.edit(lambda experiment: experiment.with_group(Calculator()))

    def _take_line(self, line: int) -> None:
        found = np.flatnonzero(getattr(self.bench.experiment.data, self.rows.value()).lines == line)
        if not len(found):
            self.bench.refuse(
                tr(
                    "The {value} set has no {label} {line}.",
                    value=self.rows.currentText(),
                    label=self._row_choice.label.text(),
                    line=grouped(line),
                )
            )
            return
        self._place = int(found[0])
        self._take_row()

    def _take_row(self) -> None:
        rows = getattr(self.bench.experiment.data, self.rows.value())
        self._place = self._place if self._place < len(rows) else 0
        self.bench.edit(lambda experiment: experiment.with_calculator_on(rows, self._place))
        self.update_view()
        if self.bench.experiment.model.is_untrained:
            self.bench.said.emit(
                tr("The model is untrained, so its weights are 0. Press F6 to train it.")
            )


def _clear_of_the_curve(z: float) -> tuple[float, float]:
    """The label's anchor: above and to the left of the point, unless an edge is in the way."""
    return (1.08 if -5.2 < z < 2.5 or z > 4.5 else -0.08), (1.25 if z < 2.5 else -0.4)


def _in_a_hundred(p: float) -> str:
    count = fixed(100 * p, 0)
    return {"0": tr("under 1 in 100"), "100": tr("over 99 in 100")}.get(
        count, tr("about {count} in 100", count=count)
    )
