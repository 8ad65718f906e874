"""Chance: a hundred cases with one chance, drawn day after day."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QSlider

from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.probability.case_grid import CaseGrid
from chancelab.tabs.probability.days_plot import DaysPlot
from chancelab.tabs.probability.reward import is_earned
from chancelab.widgets.cards import Box, Large
from chancelab.widgets.layout import column, holder, row
from chancelab.widgets.numbers import steps
from chancelab.widgets.text import Text, announce
from chancelab.wording import day_words
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.daily_draws import CASES, MAX_DAYS, DailyDraws, Days
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import counted, grouped, plain, share
from chancelab_core.support.translation import tr

_COUNT_SIZE = 52
_DAYS_TO_JUDGE = 100
"""Until then the exact chance waits, unless a lesson asks for it."""
_IN_THE_OPEN = ("draws_chance", "hits", "exactly")
_WHILE_GUESSING = ("draws_guess", "reveal", "overall", "hidden")


class DrawsPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.another = self.button(
            "another_day", tr("Another day"), lambda: self._go_on(1), "primary"
        )
        self.hundred = self.button("hundred_days", tr("100 days"), lambda: self._go_on(100))
        for button in (self.another, self.hundred):
            button.setAutoRepeat(True)
        again = self.button(
            "start_again", tr("Start again"), lambda: self._change(DailyDraws.started_again)
        )
        self.reveal = self.button(
            "reveal", tr("Reveal"), lambda: bench.set(DailyDraws.draws_revealed.to(True))
        )
        self.game = self.button("game", "", self._switch_game, "link")
        sliders = [
            self.slider(setting, steps(0, 100), 170, width=52)
            for setting in (DailyDraws.draws_chance, DailyDraws.draws_guess)
        ]
        self.story = self.named("story", Text(role="heading"))
        self.grid = self.named("grid", CaseGrid())
        self.count, self.ones, self.zeros = Large(_COUNT_SIZE), Text(role="heading"), Text()
        words = column(None, self.ones, self.zeros, None, spacing=2)
        count = self.named("count", holder(row(self.count, (words, 1), spacing=12)))
        count.setAccessibleName(tr("The day’s count"))
        self.plot = self.named("plot", DaysPlot())
        self.plot.moved.connect(self._move_line)
        self.plot.released.connect(self._let_go)
        self.hits = self.figure("hits", tr("Days with the expected count"))
        self.exactly = self.figure("exactly", tr("The chance of the expected count"))
        self.overall = self.figure("overall", tr("Share over all days"))
        self.hidden = self.figure("hidden", tr("The hidden chance"))
        figures = row(*((one, 1) for one in (self.hits, self.exactly, self.overall, self.hidden)))
        right = column(count, (self.plot, 1), figures)
        both = row((self.grid, 1), (right, 1), spacing=24)
        self.lay_out(
            [self.another, self.hundred, again, *sliders, self.reveal, None, self.game],
            [],
            Box(self.story, (both, 1), least_width=440, spacing=10),
        )

    def refresh(self, experiment: Experiment) -> None:
        draws, data = experiment.examples.draws, experiment.data
        days = draws.days(data.seed)
        for name in (*_IN_THE_OPEN, *_WHILE_GUESSING):
            wanted = (name in _WHILE_GUESSING) == draws.is_guessing
            self.parts[name].setVisible(wanted and self.shows(name))
        full = tr("That is all {most} days. Start again for more.", most=grouped(MAX_DAYS))
        for button in (self.another, self.hundred):
            button.disable_because(full if days.number == MAX_DAYS else "")
        self.reveal.disable_because(tr("It is revealed already.") if draws.draws_revealed else "")
        self.game.setText(tr("Stop guessing") if draws.is_guessing else tr("Guess a hidden chance"))
        self.story.setText(day_words.story(data, draws))
        self._show_today(data, draws, days)
        self._show_plot(data, draws, days)
        if draws.is_guessing:
            self._show_guess(data, draws, days)
        else:
            self._show_hits(draws, days)

    def _show_today(self, data: Data, draws: DailyDraws, days: Days) -> None:
        ones, zeros = day_words.todays_counts(data, days)
        self.grid.show_day((draws.draws_round, days.number), days.today)
        self.grid.setAccessibleDescription(f"{days.count} {ones}, {zeros}")
        self.count.setText(str(days.count))
        digit = QFontMetrics(theme.font(_COUNT_SIZE, bold=True)).horizontalAdvance("0")
        self.count.setFixedWidth(round(1.06 * digit * max(2, len(str(days.count)))))
        self.ones.setText(day_words.with_glyph(True, ones))
        self.zeros.setText(day_words.with_glyph(False, zeros))

    def _show_plot(self, data: Data, draws: DailyDraws, days: Days) -> None:
        plot, expected = self.plot, plain(draws.expected)
        plot.line, plot.line_text, plot.truth = None, "", None
        if draws.is_guessing:
            plot.line = CASES * draws.draws_guess
            plot.line_text = tr("your guess: {count} in 100", count=plain(plot.line))
            if draws.draws_revealed or is_earned(self, "truth_when_done"):
                text = tr("the chance: {count} in 100", count=expected)
                plot.truth = float(draws.expected), text
        elif self.shows("expected_line"):
            plot.line = float(draws.expected)
            plot.line_text = tr("expected: {count}", count=expected)
        held = any(slider.isSliderDown() for slider in self.findChildren(QSlider))
        game = draws.draws_round if draws.is_guessing else None
        plot.show_days(days, day_words.axis_title(data), held, game)
        plot.setAccessibleDescription(f"{day_words.spread(days)} {plot.line_text}".strip())

    def _show_hits(self, draws: DailyDraws, days: Days) -> None:
        target, hits = draws.target, days.tally[draws.target]
        self.hits.show_value(
            tr("{hits} of {days}", hits=grouped(hits), days=grouped(days.number)),
            counted(
                "{percent} of your {count} day",
                "{percent} of your {count} days",
                days.number,
                percent=day_words.rounded_percent(Fraction(hits, days.number)),
            ),
            tr("Days with exactly {target}", target=target),
        )
        title = tr("The chance of exactly {target}", target=target)
        if self.only or days.number >= _DAYS_TO_JUDGE:
            chance = day_words.rounded_percent(draws.chance_of_target)
            self.exactly.show_value(chance, day_words.binomial_working(draws), title)
            self.exactly.setAccessibleDescription(chance)  # the working is markup
        else:
            self.exactly.show_value("?", tr("Predict it, then run 100 days."), title)

    def _show_guess(self, data: Data, draws: DailyDraws, days: Days) -> None:
        working = f"{grouped(days.total)} / {grouped(CASES * days.number)}"
        overall = share(days.share) if self.only or draws.draws_revealed else "?"
        self.overall.show_value(overall, working, day_words.share_title(data))
        if not draws.draws_revealed:
            self.hidden.show_value("?", tr("Move your guess, then reveal it."))
        elif error := draws.guess_error:
            note = tr("Your guess is {error} away.", error=plain(error))
            self.hidden.show_value(plain(draws.chance), note)
        else:
            self.hidden.show_value(plain(draws.chance), tr("Your guess is exactly right."))

    def _change(self, change: Callable[[DailyDraws], DailyDraws]) -> None:
        self.bench.edit(lambda experiment: experiment.with_group(change(experiment.examples.draws)))
        announce(self.grid, self.grid.accessibleDescription())

    def _go_on(self, days: int) -> None:
        self._change(lambda draws: draws.later(days))

    def _switch_game(self) -> None:
        seed = self.bench.experiment.data.seed
        self._change(lambda draws: draws.in_the_open() if draws.is_guessing else draws.hiding(seed))

    def _move_line(self, count: float) -> None:
        guessing = self.bench.experiment.examples.draws.is_guessing
        setting = DailyDraws.draws_guess if guessing else DailyDraws.draws_chance
        self.bench.preview(setting.to(count / CASES))

    def _let_go(self) -> None:
        """The axis settles even if the drag came to nothing."""
        self.bench.release()
        self.update_view()
