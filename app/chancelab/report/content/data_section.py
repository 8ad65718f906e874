"""The report's account of the rows, the model and the settings."""

from collections.abc import Iterator, Sized
from itertools import groupby

from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording import phrases
from chancelab.wording.text_direction import isolated, with_names_isolated
from chancelab_core.document.document import Document
from chancelab_core.experiment.curves import notes
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import counted, grouped, in_full, plain
from chancelab_core.support.translation import tr

_MOST_RATES = 8


def blocks(title: str, document: Document) -> Iterator[Block]:
    yield Words(
        tr("{title}: the data", title=title) if document.record.lesson else title, "heading"
    )
    experiment = document.experiment
    data, settings = experiment.data, experiment.settings
    sets: dict[str, Sized] = {
        tr("training"): data.training,
        tr("validation"): () if data.flatters else data.validation,
        tr("final test"): data.sealed,
    }
    rows = {
        tr("Data"): tr("{title} (synthetic)", title=data.title) if data.truth else data.title,
        tr("Rows"): ", ".join(
            f"{grouped(len(rows))} {name}" for name, rows in sets.items() if len(rows)
        ),
    }
    if not data.truth:
        label, zero, one = map(isolated, (data.label, *data.classes))
        coded = data.classes == ("0", "1")
        rows[tr("Label")] = (
            label
            if coded
            else tr("{label}: {one} is 1, {zero} is 0", label=label, one=one, zero=zero)
        )
    if data.predictions:
        rows[tr("Probabilities")] = tr(
            "from another model, in the column {name}", name=data.features[0].name
        )
    else:
        rows[tr("Seed") if data.truth else tr("Seed of the split")] = str(data.seed)
        rows[tr("Model")] = experiment.model.title
        rows[tr("Training")] = _updates(experiment)
    rows[tr("Bins")] = str(settings.bins)
    rows[tr("Rule")] = tr("act when p ≥ {threshold}", threshold=in_full(settings.threshold))
    rows[tr("Costs")] = tr(
        "false alarm {cost_fp}, miss {cost_fn}",
        cost_fp=phrases.amount(settings.cost_fp),
        cost_fn=phrases.amount(settings.cost_fn),
    )
    if settings.capacity is not None:
        rows[tr("Capacity")] = counted("{count} case", "{count} cases", settings.capacity)
    if not data.flatters:
        rows[tr("Looks at validation")] = grouped(document.looks)
    yield Table((), list(rows.items()))
    glosses = {
        tr(
            "The lab made these rows from a formula that it calls “{title}”.", title=data.title
        ): data.truth,
        tr("The seed is the number that picks the random rows."): not data.predictions,
        tr("A look is one model or threshold tried on the validation rows."): not data.flatters,
    }
    yield Words(" ".join(words for words, needed in glosses.items() if needed), "note")
    yield from (Words(with_names_isolated(note), "note") for note in notes(experiment))


def _updates(experiment: Experiment) -> str:
    if experiment.model.why_no_updates:
        return experiment.model.describe(experiment.data)
    if experiment.is_fitted:
        return tr("the best fit, by Newton’s method")
    runs = [
        counted(
            "{count} update at learning rate {rate}",
            "{count} updates at learning rate {rate}",
            len(list(run)),
            rate=plain(rate),
        )
        for rate, run in groupby(experiment.history.rates)
    ]
    if len(runs) > _MOST_RATES:
        return tr(
            "{updates} updates, at changing learning rates",
            updates=grouped(experiment.history.updates),
        )
    return f", {tr('then')} ".join(runs) or tr("none yet: every case is given 0.5")
