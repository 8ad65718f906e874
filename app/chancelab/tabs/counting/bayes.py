"""The two clerks, as areas and as counts."""

from fractions import Fraction

from PySide6.QtCore import Qt

from chancelab import theme
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Note
from chancelab.page import Page
from chancelab.tabs.counting.days import DayTiles
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import Bar
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Markup, Text, joined, markup
from chancelab.workbench import Workbench
from chancelab_core import bayes, notation
from chancelab_core.errors import InputError
from chancelab_core.experiment import Experiment
from chancelab_core.notation import UNDEFINED, exact, share
from chancelab_core.practice import Practice

_SEEN = {"nothing": "nothing", "red": "a red sweater", "no red": "no red sweater"}
_RED = ("red_a", "red_b")


class BayesPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        figures = [
            self.number(name, words, width=52, exact=True, step=step)
            for name, words, step in (
                ("days_a", "Aisha’s days", 1),
                ("red_a", "share in red", 0.05),
                ("days_b", "Beto’s days", 1),
                ("red_b", "share in red", 0.05),
            )
        ]
        self.prior = self.figure("prior", "Before looking, P(Aisha)")
        self.evidence = self.figure("evidence", "How often you would see that")
        self.posterior = self.figure("posterior", "Having looked")
        self.chart = self.named(
            "chart",
            Chart("All working days as an area", axes=False, cursor=Qt.CursorShape.SplitVCursor),
        )
        self._plain = self.chart.add(Areas("ground", outline="edge"))
        self._red = self.chart.add(Areas("red", outline="edge"))
        self._out = self.chart.add(Areas("edge", hatched=True))
        self._in = self.chart.add(Areas("", outline="ink"))
        self._notes = [self.chart.add(Note(size=13, backed=True)) for _ in range(4)]
        self._names = [self.chart.add(Note(size=13, bold=True)) for _ in range(2)]
        self.chart.frame((-0.01, 1.01), (-0.01, 1.1))
        self._clerk = 0
        self.chart.pressed.connect(self._press)
        self.chart.dragged.connect(lambda _, y: bench.preview(**{_RED[self._clerk]: _twelfths(y)}))
        self.chart.released.connect(bench.release)
        self.chart.nudged.connect(self._nudge)
        self.counts = self.named("counts", Grid("The same as counts of days", row_height=28))
        self.tiles = self.named("days", DayTiles())
        self.guess = Field("Your answer")
        self.guess.setPlaceholderText("like 2/3")
        self.guess.setFixedWidth(theme.px(80))
        self.guess.returnPressed.connect(self._check)
        self.reveal = self.button(
            "revealed", "Reveal", lambda: bench.set(revealed=not bench.experiment.practice.revealed)
        )
        self.feedback = Text()
        self._asked: object = None
        self.working = self.named("working", Text(role="working"))
        answer = Bar(
            Labelled("P(Aisha) is", self.guess),
            Button("Check", self._check, "primary"),
            self.reveal,
        )
        self.days = Card(
            "The same, as days",
            self.counts,
            self.named("answer", answer),
            self.feedback,
            self.working,
            (self.tiles, 100),
            None,
        )
        self.lay_out(
            [self.options("seen", "You see", _SEEN), None, *figures],
            [self.prior, self.evidence, self.posterior],
            Card(
                "All working days, as an area",
                self.chart,
                note="Drag a red part. What you did not see is hatched out.",
            ),
            self.days,
        )

    def refresh(self, experiment: Experiment) -> None:
        practice = experiment.practice
        weighing, revealed = practice.clerks, practice.revealed
        if weighing != self._asked:
            self._asked = weighing
            self.feedback.hide()
            self.guess.clear()
        self.reveal.setText("Hide the arithmetic" if revealed else "Reveal the arithmetic")
        self.working.setVisible(revealed and weighing is not None)
        self._draw(practice, weighing)
        title = f"Having seen {_SEEN[practice.seen]}, P(Aisha)"
        if weighing is None:
            for figure in (self.prior, self.evidence, self.posterior):
                figure.show_value(UNDEFINED, "Nobody works any days. Give someone a day.")
            self.counts.show_rows(["Clerk"], [])
            self.tiles.hide()
            return
        self.prior.show_value(
            exact(weighing.priors[0]),
            f"{practice.days_a} of {practice.days_a + practice.days_b} days",
        )
        joints = [exact(joint) for joint in weighing.joints]
        self.evidence.show_value(
            *(
                (exact(weighing.evidence), " + ".join(joints))
                if revealed
                else ("?", "the area that is not hatched")
            )
        )
        if weighing.posteriors is None:
            self.posterior.show_value(
                UNDEFINED, "With these figures, that could never be seen.", title
            )
        elif revealed:
            self.posterior.show_value(
                exact(weighing.posteriors[0]), f"= {share(weighing.posteriors[0])}", title
            )
        else:
            self.posterior.show_value("?", "Answer below, or reveal the arithmetic.", title)
        self.working.setText(_working(weighing))
        self._show_counts(practice)

    def _show_counts(self, practice: Practice) -> None:
        total, days = bayes.in_days(
            (practice.days_a, practice.days_b), (practice.red_a, practice.red_b)
        )
        rows = [
            [name, f"{red:,}", f"{other:,}", f"{red + other:,}"]
            for name, (red, other) in zip(bayes.CLERKS, days, strict=True)
        ]
        red = sum(red for red, _ in days)
        rows.append(
            [
                cell(text, strong=True)
                for text in ("Both", f"{red:,}", f"{total - red:,}", f"{total:,}")
            ]
        )
        self.counts.show_rows(["Clerk", "In red", "Not in red", "Days"], rows)
        self.counts.fit_height()
        self.tiles.setVisible(not practice.revealed)
        self.tiles.show_days(days, practice.seen)
        self.days.title.setText(f"The same, over {notation.counted(total, 'working day')}")

    def _draw(self, practice: Practice, weighing: bayes.Weighing | None) -> None:
        split = float(weighing.priors[0]) if weighing else 0.5
        columns = (
            list(zip(((0.0, split), (split, 1.0)), (practice.red_a, practice.red_b), strict=True))
            if weighing
            else []
        )
        red = [(left, 0.0, right, float(top)) for (left, right), top in columns]
        plain = [(left, float(top), right, 1.0) for (left, right), top in columns]
        self._red.show(*red)
        self._plain.show(*plain)
        kept, out = {"red": (red, plain), "no red": (plain, red)}.get(
            practice.seen, (red + plain, [])
        )
        self._out.show(*out)
        self._in.show(*kept)
        words = [f"red\n{exact(top)}" for _, top in columns] + [
            f"not red\n{exact(1 - top)}" for _, top in columns
        ]
        for note in (*self._notes, *self._names):
            note.show()
        for note, text, (left, low, right, high) in zip(
            self._notes, words, red + plain, strict=False
        ):
            if right - left > 0.11 and high - low > 0.07:
                note.show(
                    text if high - low > 0.16 else text.replace("\n", " "),
                    (left + right) / 2,
                    (low + high) / 2,
                )
        for place, prior in enumerate(weighing.priors if weighing else ()):
            self._names[place].show(
                f"{bayes.CLERKS[place]}: {exact(prior)} of the days", place, 1, (place, 1)
            )
        self.chart.describe(
            f"Aisha has {share(split, 2)} of the days, {exact(practice.red_a)} of them in red; Beto has "
            f"the rest, {exact(practice.red_b)} in red."
            if weighing
            else "Nobody works any days."
        )

    def _press(self, x: float) -> None:
        weighing = self.bench.experiment.practice.clerks
        self._clerk = int(weighing is not None and x > weighing.priors[0])

    def _nudge(self, across: int, up: int) -> None:
        """Left and right choose the clerk; up and down move that clerk's red part."""
        self._clerk = int(across > 0) if across else self._clerk
        if up:
            name = _RED[self._clerk]
            self.bench.set(**{name: _twelfths(self.bench.experiment.get(name) + up / 12)})

    def _check(self) -> None:
        weighing = self.bench.experiment.practice.clerks
        try:
            guess = notation.parse(self.guess.text())
        except InputError as error:
            self.feedback.setText(str(error) if self.guess.text() else "Type a chance first.")
        else:
            self.feedback.setText(_feedback(guess, weighing))
        self.feedback.show()


def _twelfths(value: float) -> Fraction:
    return Fraction(min(max(round(12 * value), 0), 12), 12)


def _feedback(guess: Fraction, weighing: bayes.Weighing | None) -> str:
    if not weighing or not weighing.posteriors:
        return "With these figures there is no answer: what you saw is impossible."
    for value, words in (
        (weighing.posteriors[0], "✓ Right."),
        (weighing.priors[0], "✗ That is her chance before you looked. What you saw changes it."),
        (
            weighing.likelihoods[0],
            "✗ That is the chance of the sweater given Aisha. You want the reverse.",
        ),
        (
            weighing.joints[0],
            "✗ That is her part of all days. Divide by the days that fit what you saw.",
        ),
    ):
        if abs(guess - value) <= Fraction(1, 200):
            return words
    return "✗ Not yet. Of the days that fit what you saw, what share are Aisha’s?"


def _working(weighing: bayes.Weighing) -> Markup:
    parts = zip(bayes.CLERKS, weighing.priors, weighing.likelihoods, weighing.joints, strict=True)
    lines = [markup("{}: {} × {} = {}", name, *map(exact, values)) for name, *values in parts]
    first, second = map(exact, weighing.joints)
    answer = exact(weighing.posteriors[0] if weighing.posteriors else None)
    return joined(
        [*lines, markup("P(Aisha) = {} ÷ ({} + {}) = <b>{}</b>", first, first, second, answer)]
    )


PAGE = BayesPage
