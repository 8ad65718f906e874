"""The controls of the three stories. Only those of the story in use are shown."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from chancelab.page.base import Page
from chancelab.style import theme
from chancelab.tabs.bayes_gini import story_words
from chancelab.tabs.bayes_gini.chance_controls import PRIOR_STOPS, RATE_STOPS, ChanceField, nearest
from chancelab.widgets.controls import Labelled
from chancelab.widgets.layout import holder, row
from chancelab.widgets.numbers import Field, Slider
from chancelab_core.counting.bayes import Seen
from chancelab_core.experiment.bayes_stories import LONGEST_NAME, STORY_SETTINGS, Stories, StoryKey
from chancelab_core.experiment.counting_examples import Clerks, Sweater
from chancelab_core.support import chances
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import tr


class StoryControls:
    def __init__(self, page: Page) -> None:
        self._page = page
        titles: dict[StoryKey, str] = {
            "clerks": tr("Two clerks"),
            "medical": tr("A medical test"),
            "own": tr("Your own"),
        }
        self._story = page.options(Stories.bayes_story, titles)
        self._figures = {
            key: [self._prior(one.prior), *map(self._rate, one.rates)]
            for key, one in STORY_SETTINGS.items()
        }
        names = zip(
            (Stories.own_first, Stories.own_second, Stories.own_clue),
            (tr("The first possibility"), tr("The second possibility"), tr("The clue")),
            story_words.EXAMPLE_NAMES,
            strict=True,
        )
        seen: dict[Seen, str] = {
            "nothing": tr("nothing"),
            "positive": tr("the clue"),
            "negative": tr("no clue"),
        }
        self._of_story: dict[StoryKey, list[QWidget]] = {
            "clerks": self._clerks(),
            "medical": [
                page.options(Stories.medical_seen, story_words.medical().seen),
                *self._figures["medical"],
            ],
            "own": [
                *(self._name(setting, spoken, example()) for setting, spoken, example in names),
                page.options(Stories.own_seen, seen),
                *self._figures["own"],
            ],
        }

    @property
    def widgets(self) -> list[QWidget]:
        return [
            self._story,
            *(one for group in self._of_story.values() for one in group),
            self._beto_days,
        ]

    def show_story(self, stories: Stories, textbook: bool) -> None:
        for key, widgets in self._of_story.items():
            for widget in widgets:
                widget.setVisible(key == stories.bayes_story)
        first, second = story_words.own(stories).names
        labels: dict[StoryKey, tuple[str, str, str]] = {
            "medical": (
                tr("Ill, before any test"),
                tr("Ill who test positive (sensitivity)")
                if textbook
                else tr("Ill who test positive"),
                tr("Healthy who test positive"),
            ),
            "own": (
                tr("P({name})", name=first),
                tr("Clue if {name}", name=first),
                tr("Clue if {name}", name=second),
            ),
        }
        for key, texts in labels.items():
            for control, text in zip(self._figures[key], texts, strict=True):
                control.label.setText(text)
                if field := control.focusProxy():
                    field.setAccessibleName(text)

    def _clerks(self) -> list[QWidget]:
        words = story_words.clerks().seen
        seen: dict[Sweater, str] = {
            "nothing": words["nothing"],
            "red": words["positive"],
            "no red": words["negative"],
        }
        steps = ((Clerks.days_a, 1), (Clerks.red_a, 0.05), (Clerks.days_b, 1), (Clerks.red_b, 0.05))
        figures = [self._page.number(one, width=52, exact=True, step=step) for one, step in steps]
        # In twos, so that half of his days is a whole number.
        slider = self._slider(Clerks.days_b, [Fraction(days) for days in range(0, 19, 2)], 300)
        self._beto_days = self._page.for_lessons("beto_days", Labelled(Clerks.days_b.label, slider))
        return [self._page.options(Clerks.seen, seen), holder(row(*figures, spacing=10))]

    def _slider(self, setting: Setting[Fraction], stops: list[Fraction], length: int) -> Slider:
        bench = self._page.bench
        slider = Slider(setting.label, [float(stop) for stop in stops], length)
        slider.moved.connect(lambda value: bench.preview(setting.to(nearest(stops, value))))
        slider.released.connect(bench.release)
        self._page.bind(lambda experiment: slider.show_value(float(experiment.get(setting))))
        return slider

    def _prior(self, setting: Setting[Fraction]) -> Labelled:
        slider = self._slider(setting, PRIOR_STOPS, 150)
        self._page.bind(lambda _: slider.setFixedWidth(theme.px(380 if self._page.only else 150)))
        field = ChanceField(setting.range, chances.as_one_in, PRIOR_STOPS, 112)
        return self._bound(setting, field, slider)

    def _rate(self, setting: Setting[Fraction]) -> Labelled:
        slider = self._page.only_with(self._slider(setting, RATE_STOPS, 420), setting.name)
        return self._bound(
            setting, ChanceField(setting.range, chances.as_rate, RATE_STOPS, 60), slider
        )

    def _bound(self, setting: Setting[Fraction], field: ChanceField, *before: QWidget) -> Labelled:
        page = self._page
        field.refused.connect(page.bench.refused)
        field.entered.connect(lambda value: page.bench.set(setting.to(value)))
        page.bind(lambda experiment: field.show_value(experiment.get(setting)))
        return page.named(setting.name, Labelled(setting.label, *before, field))

    def _name(self, setting: Setting[str], spoken: str, example: str) -> Labelled:
        page, field = self._page, Field(spoken)
        field.setPlaceholderText(example)
        field.setMaxLength(LONGEST_NAME)
        field.setFixedWidth(theme.px(150))

        def finish() -> None:
            if field.isModified():
                field.setModified(False)
                page.bench.set(setting.to(field.text().strip()))
                show(page.bench.experiment.get(setting))

        def show(name: str) -> None:
            if not field.isModified() and name != field.text():
                field.setText(name)
                field.setCursorPosition(0)

        field.editingFinished.connect(finish)
        page.bind(lambda experiment: show(experiment.get(setting)))
        return page.named(setting.name, Labelled(setting.label, field))
