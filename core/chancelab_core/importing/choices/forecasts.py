"""Which columns hold another model's probabilities, and what they are probabilities of."""

import re

import numpy as np

from chancelab_core.data.table import fold
from chancelab_core.importing.cells import cell_text
from chancelab_core.importing.choices import outcomes
from chancelab_core.importing.choices.suitability import objection
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.support.arrays import Flags, Floats

_NAME = re.compile(r"prob|pred|chance|forecast|^p($|[^a-z]|hat)")
_FILLER = re.compile(r"prob.*|pred.*|chances?|forecast|p|hat|of|class")
_IRREGULAR = {"won": "win", "winner": "win", "w": "win", "lost": "los", "loss": "los", "l": "los"}
_ENDING = re.compile(r"(?<=...)(ing|ed|ure|e|(?<!s)s)$")


def named_columns(source: Source) -> list[Field]:
    """The columns that hold probabilities and say so in their names."""
    named = (field for field in source.fields if _NAME.search(fold(field.name)))
    return [field for field in named if holds_probabilities(field) and not objection(field)]


def holds_probabilities(field: Field) -> bool:
    if field.column.levels or field.problem:
        return False
    from_half = np.abs(field.column.values - 0.5)
    return bool((from_half < 0.5).any() and not (from_half > 0.5).any())


def sides(source: Source, stated: list[Field]) -> dict[Field, Field]:
    """Each outcome with its own probabilities, where a table has several: home and away, say."""
    found = {}
    for label in source.fields if len(stated) > 1 else ():
        shared = [shared_words(field, label) for field in stated]
        if shared.count(max(shared)) == 1 and label not in stated and len(label.counts) in (1, 2):
            found[label] = stated[shared.index(max(shared))]
    return found if len(set(found.values())) > 1 else {}


def shared_words(stated: Field, label: Field) -> int:
    return len(_subject(stated) & _stems(label.name))


def value_named(stated: Field, label: Field) -> str | None:
    """The label's value that the probabilities are named after, as “win” is in p_win."""
    subject, values = _subject(stated), [value for value, _ in label.counts]
    named = {value: stems for value in values if (stems := _stems(value)) and stems <= subject}
    if outcomes.yes_among(values) or not label.column.levels:
        # p_no_show is not the chance of "no", nor model_2_prob that of 2.
        exact = [value for value, stems in named.items() if stems == subject - _stems(label.name)]
        return exact[0] if len(exact) == 1 else None
    # "No rain" says more than "rain".
    fullest = [v for v in named if all(named[v] > named[other] for other in named if other != v)]
    return fullest[0] if fullest else None


def run_against(p: Floats, y: Flags) -> bool:
    """Whether the probabilities rank the cases worse than chance would."""
    auc = Sweep.of(Estimates.stated(p, y)).auc if len(p) else None
    return auc is not None and auc < 0.5


def _subject(stated: Field) -> set[str]:
    return {_stem(word) for word in cell_text.words(stated.name) if not _FILLER.fullmatch(word)}


def _stems(text: str) -> set[str]:
    return set(map(_stem, cell_text.words(text)))


def _stem(word: str) -> str:
    return _IRREGULAR.get(word) or _ENDING.sub("", word)
