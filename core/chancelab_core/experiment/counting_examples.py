"""The worked examples of Bayes, naive Bayes, the spam filter and Gini."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, partial
from typing import Literal

import chancelab_resources
from chancelab_core.classifiers.tree_nodes import NODE
from chancelab_core.counting import bayes, spam
from chancelab_core.counting.ranges import RANGES
from chancelab_core.data.table import Table, fold
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import BALLS, Limit
from chancelab_core.support.number_format import grouped
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase, tr

COLOURS = (
    Phrase("black"),
    Phrase("white"),
    Phrase("red"),
    Phrase("green"),
    Phrase("blue"),
    Phrase("yellow"),
)
Sweater = Literal["nothing", "red", "no red"]
"""What is seen of the clerk."""

_DAYS = Limit(Phrase("The number of days"), 0, 365)
_RED = Limit(Phrase("The share of red days"), 0, 1)


@cache
def example_table(name: str) -> Table:
    example = chancelab_resources.toml("examples.toml")[name]
    return Table.of_words(example["header"], example["rows"])


def _mark_words(table: Table, example: str, columns: slice = slice(None)) -> None:
    """An example's words stay the lab's own through edits and saving, while its columns do."""
    ours = example_table(example)
    if table.names == ours.names:
        for column, original in zip(table.columns, ours.columns, strict=True):
            column.own_words(original.levels if original in ours.columns[columns] else ())


@dataclass(frozen=True)
class Clerks:
    days_a: Setting[Fraction] = Setting(Fraction(3), _DAYS, Phrase("Aisha’s days"))
    days_b: Setting[Fraction] = Setting(Fraction(2), _DAYS, Phrase("Beto’s days"))
    red_a: Setting[Fraction] = Setting(Fraction(1, 3), _RED, Phrase("share in red"))
    red_b: Setting[Fraction] = Setting(Fraction(1, 2), _RED, Phrase("share in red"))
    seen: Setting[Sweater] = Setting("red", label=Phrase("You see"))
    revealed: Setting[bool] = Setting(False)

    @property
    def story(self) -> bayes.Story:
        return bayes.clerks_story((self.days_a, self.days_b), (self.red_a, self.red_b), self.seen)

    @property
    def weighing(self) -> bayes.Weighing | None:
        return self.story.weighing


@dataclass(frozen=True)
class TableExample:
    """What naive Bayes and splits work on."""

    table: Setting[Table] = Setting(partial(example_table, "patients"))
    table_label: Setting[str] = Setting("diagnosis")
    use_rows: Setting[bool] = Setting(False)
    """Work on the experiment's training rows in place of `table`."""
    training_only: Setting[bool] = Setting(False)
    """Otherwise a table with no sealed rows gives its validation rows too."""
    given: Setting[dict[str, str]] = Setting(dict)
    smooth: Setting[bool] = Setting(False, label=Phrase("Add-one smoothing"))
    ranges: Setting[int] = Setting(2, RANGES, Phrase("Ranges"))
    twice: Setting[str | None] = Setting(None, label=Phrase("Count this clue twice"))
    split_column: Setting[str | None] = Setting(None)
    cut: Setting[float | None] = Setting(None, Limit(Phrase("The cut"), -1e150, 1e150))
    tree_node: Setting[int | None] = Setting(None, NODE)
    """The chosen node of the tree, whose rows Splits then shows in place of the table."""

    def __post_init__(self) -> None:
        self.table.column(self.table_label)
        _mark_words(self.table, "patients")

    def cut_of(self, column: str) -> float | None:
        """The learner's own cut, if it is of this column."""
        return self.cut if fold(column) == fold(self.split_column or "") else None

    def using_rows(self, use_rows: bool) -> "TableExample":
        """The clues and the split were about another table's columns, so they go."""
        return replace(
            self,
            use_rows=use_rows,
            given={},
            twice=None,
            split_column=None,
            cut=None,
            tree_node=None,
        )

    def with_table(self, table: Table, label: str) -> "TableExample":
        return replace(self.using_rows(False), table=table, table_label=label)

    def edited(self, table: Table) -> "TableExample":
        """With an edit of the same table. The label, clues and split follow a renamed column."""
        same_width = len(table.columns) == len(self.table.columns)
        renamed = dict(zip(self.table.names, table.names, strict=True)) if same_width else {}
        label = renamed.get(self.table_label, self.table_label)
        return replace(
            self,
            table=table,
            table_label=label if label in table.names else table.names[-1],
            given={renamed.get(name, name): value for name, value in self.given.items()},
            twice=self.twice and renamed.get(self.twice, self.twice),
            split_column=self.split_column and renamed.get(self.split_column, self.split_column),
        )


@dataclass(frozen=True)
class SpamExample:
    messages: Setting[Table] = Setting(partial(example_table, "messages"))
    message: Setting[str] = Setting("Claim your free lunch now, friend")
    spam_smooth: Setting[bool] = Setting(True, label=Phrase("Add-one smoothing"))
    spam_check: Setting[bool] = Setting(False, label=Phrase("Check on unseen messages"))

    def __post_init__(self) -> None:
        if len(self.messages.columns) != 2:
            raise InputError(tr("A table of messages has two columns: the message and its kind."))
        _mark_words(self.messages, "messages", slice(1, None))
        if len(self.message) > spam.MAX_MESSAGE:
            raise InputError(
                tr(
                    "A message has at most {max_message} characters.",
                    max_message=grouped(spam.MAX_MESSAGE),
                )
            )


@dataclass(frozen=True)
class Bag:
    balls: Setting[tuple[int, ...]] = Setting((8, 2, 0, 0, 0, 0))
    pairs: Setting[int] = Setting(0, Limit(Phrase("The number of pairs"), 0, 100_000, whole=True))

    def __post_init__(self) -> None:
        if len(self.balls) != len(COLOURS):
            raise InputError(
                tr("The bag needs a count for each of {count} colours.", count=len(COLOURS))
            )
        for count in self.balls:
            BALLS.check(count)
