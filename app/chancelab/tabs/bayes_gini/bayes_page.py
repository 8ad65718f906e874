"""Bayes' rule in three stories, as areas and as counts."""

from fractions import Fraction

from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.bayes_gini.clue_chain import ClueChain
from chancelab.tabs.bayes_gini.count_tree import CountTree
from chancelab.tabs.bayes_gini.day_tiles import DayTiles
from chancelab.tabs.bayes_gini.people_and_days import PEOPLE, Calendar, People
from chancelab.tabs.bayes_gini.story_chart import StoryChart
from chancelab.tabs.bayes_gini.story_controls import StoryControls
from chancelab.tabs.bayes_gini.story_words import StoryWords, words_in_use
from chancelab.tabs.bayes_gini.story_working import in_other_words, notation, working
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, holder
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Text, announce
from chancelab_core.counting import bayes
from chancelab_core.experiment.bayes_results import settings_in_use, story_in_use
from chancelab_core.experiment.counting_examples import Clerks
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support import chances
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted, equals, grouped, share
from chancelab_core.support.translation import tr


class BayesPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.controls = StoryControls(self)
        self.prior = self.figure("prior", tr("Before looking"))
        self.evidence = self.figure("evidence", tr("How often you would see that"))
        self.posterior = self.figure("posterior", tr("Having looked"))
        self.chart = self.named("chart", StoryChart(bench))
        self.people = self.for_lessons("people", People())
        self.calendar = self.for_lessons("calendar", Calendar())
        self.chain = ClueChain(self)
        self.counts = self.named("counts", Grid(tr("The same as counts of days"), row_height=28))
        self.tiles = self.named("days", DayTiles())
        self.tree = self.named("count_tree", CountTree())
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
        self._revealed = self._solved = False
        self.working = self.named("working", Text(role="working"))
        self._question = Labelled("", self.guess)
        answer = Bar(self._question, Button(tr("Check"), self._check, "primary"), self.reveal)
        pictures = ((one, 100) for one in (self.chart, self.people, self.calendar))
        self.area = Card(tr("All cases, as an area"), *pictures, *self.chain.widgets, None)
        self.counted = Card(
            tr("The same, as counts"),
            self.counts,
            (self.tree, 100),
            self.named("answer", holder(column(answer, self.feedback, spacing=6))),
            self.working,
            (self.tiles, 100),
            None,
        )
        figures = [self.prior, self.evidence, self.posterior]
        self.lay_out(self.controls.widgets, figures, self.area, self.counted)

    def refresh(self, experiment: Experiment) -> None:
        stories, clerks = experiment.examples.stories, experiment.examples.clerks
        story, words = story_in_use(experiment), words_in_use(stories)
        at_desk, revealed = stories.bayes_story == "clerks", clerks.revealed
        textbook = stories.bayes_story == "medical" and self.shows("textbook_words")
        if story.weighing != self._asked:
            self._asked = story.weighing
            self._clear_guess()
        if revealed != self._revealed:
            self._revealed = revealed
            self.feedback.hide()
        self.controls.show_story(stories, textbook)
        self._show_figures(story, words, clerks, at_desk)
        self.area.title.setText(self._title(words))
        self.area.say(words.how_to_drag)
        if "people" in self.only:
            self.people.show_story(story, words)
        settings = settings_in_use(experiment)
        dragged = (
            (*settings.rates, settings.prior)
            if settings
            else (Clerks.red_a, Clerks.red_b, Clerks.days_a)
        )
        self.chart.movable = [self.shows(setting.name) for setting in dragged]
        self.chart.show_story(story, words, at_desk, not at_desk and self.shows("magnified"))
        # A second look at the same sweater would not be a second clue.
        self.chain.show_story(story, words, offered=not at_desk)
        self._question.label.setText(tr("P({name}) is", name=words.names[0]))
        self.reveal.setText(tr("Hide the arithmetic") if revealed else tr("Reveal the arithmetic"))
        asked = is_covered(self, "counts")
        self.working.setVisible(revealed and story.weighing is not None and not asked)
        if story.weighing:
            self.working.setText(working(story.weighing, words.names, at_desk))
        self.counts.setVisible(at_desk and story.counts is not None)
        self.tiles.setVisible(at_desk and story.counts is not None and not (revealed or asked))
        self.tree.setVisible(not at_desk and story.counts is not None)
        if story.counts is None:
            self.counted.title.setText(tr("No {cases} to count", cases=words.cases))
        elif at_desk:
            self._show_days(clerks)
        else:
            self.tree.show_counts(story, story.counts, words, textbook)
            self.counted.title.setText(
                tr("The same, as counts of {cases}", cases=words.cases)
                if self.shows("chart")
                else tr("Counts of {cases}", cases=words.cases)
            )

    def _title(self, words: StoryWords) -> str:
        if "people" in self.only:
            return tr("{count} {cases}", count=grouped(PEOPLE), cases=words.cases)
        if "calendar" in self.only:
            return self.calendar.accessibleName()
        return words.area if self.shows("chart") else tr("One clue after another")

    def _show_figures(
        self, story: bayes.Story, words: StoryWords, clerks: Clerks, at_desk: bool
    ) -> None:
        name, weighing = words.names[0], story.weighing
        before = tr("Before looking, P({name})", name=name)
        after = tr("Having seen {seen}, P({name})", seen=words.seen[story.seen], name=name)
        if story.earlier:
            before = tr("Before look {number}, P({name})", number=len(story.earlier) + 1, name=name)
        if weighing is None:
            for figure, title in (
                (self.prior, before),
                (self.evidence, None),
                (self.posterior, after),
            ):
                figure.show_value(tr("undefined"), _why_undefined(story), title)
            return
        prior = weighing.priors[0]
        days = tr("{some} of {all} days", some=clerks.days_a, all=clerks.days_a + clerks.days_b)
        shown = words.prior(prior)
        self.prior.show_value(shown, days if at_desk else self._in_full(prior, shown), before)
        revealed = clerks.revealed or self._solved
        if revealed:
            write, _ = notation(weighing, at_desk)
            joints = " + ".join(map(write, weighing.joints))
            self.evidence.show_value(write(weighing.evidence), joints)
        else:
            self.evidence.show_value("?", tr("the area with no stripes"))
        if (posterior := story.posterior) is None:
            self.posterior.show_value(tr("undefined"), _why_undefined(story), after)
        elif revealed:
            simple = at_desk and posterior.denominator <= 100
            shown = str(posterior) if simple else chances.roughly(posterior)
            note = equals(share(posterior)) if simple else self._in_full(posterior, shown)
            self.posterior.show_value(shown, note, after)
        else:
            note = tr("Answer below, or reveal the arithmetic.") if self.shows("answer") else " "
            self.posterior.show_value("?", note, after)

    def _in_full(self, chance: Fraction, shown: str) -> str:
        """A step that keeps to a few parts has no use for the long figures."""
        return " " if self.only else in_other_words(chance, shown)

    def _show_days(self, clerks: Clerks) -> None:
        total, days = bayes.in_days((clerks.days_a, clerks.days_b), (clerks.red_a, clerks.red_b))
        rows = [
            [name, grouped(red), grouped(other), grouped(red + other)]
            for name, (red, other) in zip(bayes.CLERKS, days, strict=True)
        ]
        red = sum(red for red, _ in days)
        both = (tr("Both"), grouped(red), grouped(total - red), grouped(total))
        rows.append([cell(text, strong=True) for text in both])
        self.counts.show_rows([tr("Clerk"), tr("In red"), tr("Not in red"), tr("Days")], rows)
        self.counts.fit_height()
        self.tiles.show_days(days, clerks.seen)
        if "calendar" in self.only:
            self.calendar.show_days(days, clerks.seen)
        self.counted.title.setText(
            counted(
                "The same, over {count} working day", "The same, over {count} working days", total
            )
        )

    def _clear_guess(self) -> None:
        self._solved = False
        self.feedback.hide()
        self.guess.clear()

    def _check(self) -> None:
        self.feedback.setText(self._remark(self.guess.text()))
        self.feedback.show()
        self.update_view()
        announce(self.guess, self.feedback.text())

    def _remark(self, typed: str) -> str:
        experiment = self.bench.experiment
        story = story_in_use(experiment)
        if story.weighing is None or story.posterior is None:
            return _why_undefined(story)
        try:
            slip = bayes.slip_in(chances.parse(typed), story.weighing)
        except InputError as error:
            return str(error) if typed else tr("Type a chance first.")
        self._solved |= slip == "right"
        return words_in_use(experiment.examples.stories).remark(slip)


def _why_undefined(story: bayes.Story) -> str:
    if story.start is None:
        return tr("Nobody works any days. Give someone a day.")
    if story.prior is None:
        return tr("An earlier clue could never be seen. Go back one.")
    return tr("With these figures, that could never be seen.")
