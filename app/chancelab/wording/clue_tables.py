"""The tables of a naive Bayes model, for its page and the report."""

from collections.abc import Sequence

from chancelab.wording import phrases
from chancelab_core.classifiers.naive_bayes_model import NaiveBayesModel
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.double_counting import Scores
from chancelab_core.support.number_format import grouped, share
from chancelab_core.support.translation import Phrase, tr

HeaderAndRows = tuple[list[str], list[list[str]]]

TOP_FIFTH = Phrase(
    "The top is the fifth of the rows with the highest p. It says its mean p, and has its "
    "fraction. Saying much more than it has is over-confidence."
)


def clue_name(name: str) -> str:
    return phrases.named(phrases.input_name(name), 40)


def score_rows(data: Data, scores: Sequence[Scores]) -> HeaderAndRows:
    names = (tr("every clue once"), tr("one clue twice"))
    header = [tr("Counting"), phrases.loss_title(data), tr("AUC"), tr("Top says"), tr("Top has")]
    return header, [
        [name, phrases.loss(one.loss), share(one.auc), share(one.top_says), share(one.top_has)]
        for name, one in zip(names, scores, strict=False)
    ]


def factor_rows(data: Data, model: NaiveBayesModel) -> HeaderAndRows:
    """The prior and every smoothed factor: all that it takes to judge any case with a pencil."""
    total = grouped(sum(model.sizes))
    rows = [[tr("prior"), "", *(f"{grouped(size)}/{total}" for size in model.sizes)]]
    for tally in model.tallies(data).columns:
        for place, value in enumerate(tally.values):
            counts = tally.observation(place).counts(smooth=True)
            factors = (f"{grouped(top)}/{grouped(bottom)}" for top, bottom in counts)
            rows.append([clue_name(tally.name), phrases.named(value, 40), *factors])
    return [tr("Clue"), tr("Value"), *phrases.classes(data)[::-1]], rows
