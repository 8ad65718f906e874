"""What the report says, in order: the answers, then each experiment, then the limits."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from chancelab import __version__
from chancelab.report.content import answers
from chancelab.report.content.blocks import Block, Picture, Pictures, Table, Words
from chancelab.wording import phrases
from chancelab.wording.bin_table import bin_rows
from chancelab.wording.final_test_table import final_rows
from chancelab.wording.phrases import MATRIX_CELLS
from chancelab.wording.text_direction import isolated, with_names_isolated
from chancelab.wording.weight_table import weight_rows
from chancelab_core.course.lessons import written_answers
from chancelab_core.document.document import Document
from chancelab_core.experiment import results, sealed_set
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import counted, fixed, in_full, plain, share

TITLE = "Chance Lab report"
_MOST_RATES = 8
_GENERAL_LIMITS = (
    "Validation rows that guided a choice are development evidence. A final claim needs new data.",
    "A low cost here is not yet a policy. Capacity, the people affected, a changing population "
    "and doubtful cost figures all matter.",
    "The prompts are practice. Nobody independent has reviewed this report.",
)

Charts = Mapping[str, Picture]


def contents(document: Document, charts: Mapping[tuple[int, str], Picture]) -> list[Block]:
    """The charts are by the place of their subject, and their name."""
    student, subjects = document.record.student.strip(), written_answers.subjects(document)
    blocks: list[Block] = [
        Words(TITLE, "title"),
        *([Words(student, "subheading")] if student else []),
        *([Words(f"Assignment: {document.assignment.title}")] if document.assignment else []),
        Words(f"Chance Lab {__version__}", "note"),
        *answers.prompts(document),
        *answers.lessons(document),
    ]
    for place, (title, subject) in enumerate(subjects):
        own = {name: picture for (of, name), picture in charts.items() if of == place}
        blocks += _subject(title, subject, own)
    if others := len(set(document.record.openings) - {one.test for _, one in subjects}):
        blocks.append(
            Words(f"The seal was opened on {counted(others, 'other sample')} in this file.", "note")
        )
    limits = dict.fromkeys(limit for _, one in subjects for limit in _limits(one))
    return [*blocks, Words("Limits", "heading"), *map(Words, [*limits, *_GENERAL_LIMITS])]


def _subject(title: str, document: Document, charts: Charts) -> Iterator[Block]:
    """Every heading names the experiment, since a report may hold several."""
    experiment = document.experiment
    yield Words(title, "heading")
    yield from _settings(document)
    if not experiment.model.why_no_updates:
        yield Words(f"{title}: training", "heading")
        yield from _training(experiment, charts)
    yield Words(f"{title}: calibration", "heading")
    yield from _calibration(experiment, charts)
    yield Words(f"{title}: the threshold", "heading")
    yield from _threshold(experiment, charts)
    yield Words(f"{title}: the final test", "heading")
    yield from _final_test(document)


def _settings(document: Document) -> Iterator[Block]:
    experiment = document.experiment
    data, settings = experiment.data, experiment.settings
    sets = {"training": data.training, "validation": data.validation, "final test": data.sealed}
    rows = {
        "Data": f"{data.title} (synthetic)" if data.truth else data.title,
        "Rows": ", ".join(f"{len(rows):,} {name}" for name, rows in sets.items() if len(rows)),
    }
    if not data.truth:
        label, zero, one = map(isolated, (data.label, *data.classes))
        coded = data.classes == ("0", "1")
        rows["Label"] = label if coded else f"{label}: {one} is 1, {zero} is 0"
    if data.predictions:
        rows["Probabilities"] = f"from another model, in the column {data.features[0].name}"
    else:
        rows["Seed" if data.truth else "Seed of the split"] = str(data.seed)
        rows["Training"] = _updates(experiment)
    rows["Bins"] = str(settings.bins)
    rows["Rule"] = f"act when p ≥ {in_full(settings.threshold)}"
    rows["Costs"] = (
        f"false alarm {phrases.amount(settings.cost_fp)}, miss {phrases.amount(settings.cost_fn)}"
    )
    if settings.capacity is not None:
        rows["Capacity"] = counted(settings.capacity, "case")
    rows["Looks at validation"] = f"{document.looks:,}"
    yield Table((), list(rows.items()))
    yield from (Words(with_names_isolated(note), "note") for note in data.all_notes)


def _updates(experiment: Experiment) -> str:
    if experiment.model.why_no_updates:
        return experiment.model.describe(experiment.data)
    runs = [
        f"{counted(len(list(run)), 'update')} at learning rate {plain(rate)}"
        for rate, run in groupby(experiment.history.rates)
    ]
    if len(runs) > _MOST_RATES:
        return f"{experiment.history.updates:,} updates, at changing learning rates"
    return ", then ".join(runs) or "none yet: every case is given 0.5"


def _training(experiment: Experiment, charts: Charts) -> Iterator[Block]:
    data, model = experiment.data, experiment.history.latest
    training = phrases.loss(results.training_loss(experiment))
    validation = phrases.loss(results.validation(experiment).loss)
    yield Pictures([charts["surface"], charts["loss"]])
    yield Words(
        f"The loss is {training} on the training rows and {validation} on the validation rows."
    )
    yield Table(*weight_rows(data, model))


def _calibration(experiment: Experiment, charts: Charts) -> Iterator[Block]:
    estimates = results.validation(experiment)
    yield Pictures([charts["calibration"]])
    yield Words(
        f"On {counted(len(estimates), 'validation row')}: loss {phrases.loss(estimates.loss)}, "
        f"Brier score {fixed(estimates.brier)}, AUC {share(results.sweep(estimates).auc)}."
    )
    yield Table(*bin_rows(experiment.model, results.bins(experiment)))


def _threshold(experiment: Experiment, charts: Charts) -> Iterator[Block]:
    matrix, settings = results.confusion(experiment), experiment.settings
    cells = {name: f"{words}: {getattr(matrix, name):,}" for name, words in MATRIX_CELLS.items()}
    zero, one = phrases.classes(experiment.data)
    tp, fp, fn = (f"{count:,}" for count in (matrix.tp, matrix.fp, matrix.fn))
    figures = {
        "Precision": f"{tp} / ({tp} + {fp}) = {share(matrix.precision)}"
        if matrix.acted
        else "undefined, since no case is acted on",
        "Recall": f"{tp} / ({tp} + {fn}) = {share(matrix.recall)}"
        if matrix.tp + matrix.fn
        else "undefined, since no case has label 1",
        "Cost": f"{phrases.cost_working(matrix, settings.costs)} = {phrases.amount(matrix.cost(settings.costs))}",
    }
    if settings.capacity is not None:
        over = matrix.overflow(settings.capacity)
        figures["Beyond the capacity"] = f"{over:,} of the {matrix.acted:,} acted on"
    yield Pictures([charts["cases"], charts["cost"]])
    yield Table(
        ["", "Left alone", "Acted on"],
        [[one, cells["fn"], cells["tp"]], [zero, cells["tn"], cells["fp"]]],
    )
    yield Table([f"At threshold {in_full(settings.threshold)}", "Working"], list(figures.items()))


def _final_test(document: Document) -> Iterator[Block]:
    experiment, opening = document.experiment, document.opening
    if opening:
        if opening.shown_before:
            yield Words(f"Spent. {sealed_set.SHOWN}", "bad")
        elif document.spent:
            yield Words(
                "Spent. The model or the threshold has changed since the seal was opened, so these "
                "figures cannot vouch for any rule chosen afterwards.",
                "bad",
            )
        else:
            yield Words("Opened once, for the present model and threshold.", "good")
        yield Words(
            f"The rule tested: act when p ≥ {in_full(opening.threshold)}, after "
            f"{opening.model.describe_training()} and {counted(opening.looks, 'look')} at validation."
        )
        yield Table(*final_rows(opening.validation, opening.result, opening.costs))
    elif reason := sealed_set.why_none(experiment.data):
        yield Words(f"There is no final test. {reason}")
    elif document.sealed_rows_shown:
        yield Words(f"Not opened, but spent. {sealed_set.SHOWN}", "bad")
    else:
        yield Words("Still sealed. Nothing in this report comes from its rows.")


def _limits(document: Document) -> Iterator[str]:
    data = document.experiment.data
    if data.truth:
        yield (
            "The rows are synthetic and stand for no real service. Real data may curve, and real "
            "use may go differently."
        )
    else:
        yield "The lab cannot tell how the table was collected, or whether future cases will be like it."
    yield (
        f"The figures come from {counted(len(data.validation), 'validation row')}, and other rows "
        "would give other figures. A small bin settles little, and a wide one hides differences."
    )
