"""The two clerks, as areas and as counts."""

from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.bayes_gini.clerks_chart import ClerksChart
from chancelab.tabs.bayes_gini.day_tiles import DayTiles
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Markup, Text, joined, markup
from chancelab_core.counting import bayes
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import Clerks, Seen
from chancelab_core.support import number_format, number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import exact, grouped, share
from chancelab_core.support.translation import Phrase, tr

_SEEN: dict[Seen, Phrase] = {
    "nothing": Phrase("nothing"),
    "red": Phrase("a red sweater"),
    "no red": Phrase("no red sweater"),
}


class BayesPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        figures = [
            self.number(one, width=52, exact=True, step=step)
            for one, step in (
                (Clerks.days_a, 1),
                (Clerks.red_a, 0.05),
                (Clerks.days_b, 1),
                (Clerks.red_b, 0.05),
            )
        ]
        self.prior = self.figure("prior", tr("Before looking, P(Aisha)"))
        self.evidence = self.figure("evidence", tr("How often you would see that"))
        self.posterior = self.figure("posterior", tr("Having looked"))
        self.chart = self.named("chart", ClerksChart(bench))
        self.counts = self.named("counts", Grid(tr("The same as counts of days"), row_height=28))
        self.tiles = self.named("days", DayTiles())
        self.guess = Field(tr("Your answer"))
        self.guess.setPlaceholderText(tr("like 2/3"))
        self.guess.setFixedWidth(theme.px(80))
        self.guess.returnPressed.connect(self._check)
        bench.switched.connect(self._clear_guess)
        self.reveal = self.button(
            "revealed",
            tr("Reveal"),
            lambda: bench.set(Clerks.revealed.to(not bench.experiment.examples.clerks.revealed)),
        )
        self.feedback = Text()
        self.guess.textEdited.connect(self.feedback.hide)
        self._asked: object = None
        self._revealed = False
        self.working = self.named("working", Text(role="working"))
        answer = Bar(
            Labelled(tr("P(Aisha) is"), self.guess),
            Button(tr("Check"), self._check, "primary"),
            self.reveal,
        )
        self.days = Card(
            tr("The same, as days"),
            self.counts,
            self.named("answer", answer),
            self.feedback,
            self.working,
            (self.tiles, 100),
            None,
        )
        self.lay_out(
            [
                self.options(Clerks.seen, {key: words() for key, words in _SEEN.items()}),
                None,
                *figures,
            ],
            [self.prior, self.evidence, self.posterior],
            Card(
                tr("All working days, as an area"),
                self.chart,
                note=tr("Drag a red part. What you did not see is hatched out."),
            ),
            self.days,
        )

    def refresh(self, experiment: Experiment) -> None:
        clerks = experiment.examples.clerks
        weighing, revealed = clerks.weighing, clerks.revealed
        if weighing != self._asked:
            self._asked = weighing
            self._clear_guess()
        if revealed != self._revealed:
            self._revealed = revealed
            self.feedback.hide()
        self.reveal.setText(tr("Hide the arithmetic") if revealed else tr("Reveal the arithmetic"))
        self.working.setVisible(revealed and weighing is not None)
        self.chart.show_clerks(clerks)
        title = tr("Having seen {seen}, P(Aisha)", seen=_SEEN[clerks.seen])
        if weighing is None:
            for figure in (self.prior, self.evidence, self.posterior):
                figure.show_value(tr("undefined"), tr("Nobody works any days. Give someone a day."))
            self.counts.show_rows([tr("Clerk")], [])
            self.tiles.hide()
            self.days.title.setText(tr("No working days to count"))
            return
        self.prior.show_value(
            exact(weighing.priors[0]),
            tr(
                "{days_a} of {days_a2} days",
                days_a=clerks.days_a,
                days_a2=clerks.days_a + clerks.days_b,
            ),
        )
        if revealed:
            self.evidence.show_value(
                exact(weighing.evidence), " + ".join(map(exact, weighing.joints))
            )
        else:
            self.evidence.show_value("?", tr("the area that is not hatched"))
        if weighing.posteriors is None:
            self.posterior.show_value(
                tr("undefined"), tr("With these figures, that could never be seen."), title
            )
        elif revealed:
            self.posterior.show_value(
                exact(weighing.posteriors[0]), f"= {share(weighing.posteriors[0])}", title
            )
        else:
            self.posterior.show_value("?", tr("Answer below, or reveal the arithmetic."), title)
        self.working.setText(_working(weighing))
        self._show_counts(clerks)

    def _show_counts(self, clerks: Clerks) -> None:
        total, days = bayes.in_days((clerks.days_a, clerks.days_b), (clerks.red_a, clerks.red_b))
        rows = [
            [name, grouped(red), grouped(other), grouped(red + other)]
            for name, (red, other) in zip(bayes.CLERKS, days, strict=True)
        ]
        red = sum(red for red, _ in days)
        rows.append(
            [
                cell(text, strong=True)
                for text in (tr("Both"), grouped(red), grouped(total - red), grouped(total))
            ]
        )
        self.counts.show_rows([tr("Clerk"), tr("In red"), tr("Not in red"), tr("Days")], rows)
        self.counts.fit_height()
        self.tiles.setVisible(not clerks.revealed)
        self.tiles.show_days(days, clerks.seen)
        self.days.title.setText(
            number_format.counted(
                "The same, over {count} working day", "The same, over {count} working days", total
            )
        )

    def _clear_guess(self) -> None:
        self.feedback.hide()
        self.guess.clear()

    def _check(self) -> None:
        weighing = self.bench.experiment.examples.clerks.weighing
        try:
            guess = number_parsing.parse(self.guess.text())
        except InputError as error:
            self.feedback.setText(str(error) if self.guess.text() else tr("Type a chance first."))
        else:
            self.feedback.setText(bayes.remark_on(guess, weighing))
        self.feedback.show()


def _working(weighing: bayes.Weighing) -> Markup:
    parts = zip(bayes.CLERKS, weighing.priors, weighing.likelihoods, weighing.joints, strict=True)
    lines = [markup("{}: {} × {} = {}", name, *map(exact, values)) for name, *values in parts]
    first, second = map(exact, weighing.joints)
    answer = exact(weighing.posteriors[0] if weighing.posteriors else None)
    return joined(
        [
            *lines,
            markup(
                tr("P(Aisha) = {first} ÷ ({first2} + {second}) = <b>{answer}</b>"),
                first=first,
                first2=first,
                second=second,
                answer=answer,
            ),
        ]
    )
