"""One clue after another: the result becomes the next prior."""

from PySide6.QtWidgets import QWidget

from chancelab.page.base import Page
from chancelab.tabs.bayes_gini.story_words import StoryWords
from chancelab.widgets.bar import Bar
from chancelab.widgets.text import Text, explain
from chancelab_core.counting.bayes import Story
from chancelab_core.experiment import bayes_results
from chancelab_core.support.chances import roughly
from chancelab_core.support.number_format import exact
from chancelab_core.support.translation import tr

_LAST_SHOWN = 4


class ClueChain:
    def __init__(self, page: Page) -> None:
        edit = page.bench.edit
        self._next = page.button(
            "next_clue",
            tr("Look again, from this result"),
            lambda: edit(bayes_results.with_next_clue),
        )
        self._next.hint = tr("The result becomes the chance before the next clue.")
        self._back = page.button(
            "last_clue", tr("Go back one"), lambda: edit(bayes_results.without_last_clue)
        )
        self._buttons = Bar(self._next, self._back)
        self._chain = page.named("chain", Text())
        assumption = tr("This assumes independent clues: each can be wrong only by its own luck.")
        self._assumption = page.named("independence", Text(assumption, "small"))

    @property
    def widgets(self) -> tuple[QWidget, ...]:
        """The buttons come last, so that they stay put when the words above them appear."""
        return self._chain, self._assumption, self._buttons

    def show_story(self, story: Story, words: StoryWords, offered: bool) -> None:
        self._buttons.setVisible(offered)
        self._next.disable_because(bayes_results.why_no_next_clue(story))
        for widget in (self._back, self._chain, self._assumption):
            widget.setVisible(bool(story.earlier))
        start = exact(None) if story.start is None else words.prior(story.start)
        after = [exact(None) if p is None else roughly(p) for p in story.chain[1:]]
        marks = words.seen | {"positive": words.marks[0], "negative": words.marks[1]}
        steps = [
            tr("{mark}: {chance}", mark=marks[seen], chance=chance).replace(" ", "\xa0")
            for chance, (seen, _, _) in zip(after, story.earlier, strict=True)
        ]
        shown = [start, *["…"] * (len(steps) > _LAST_SHOWN), *steps[-_LAST_SHOWN:]]
        self._chain.setText(tr("So far: {chain}", chain=" → ".join(shown)))
        explain(self._chain, "\n→ ".join([start, *steps]))
