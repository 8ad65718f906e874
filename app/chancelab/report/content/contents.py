"""What the report says, in order: any project, the answers, then each experiment, then the limits."""

from collections.abc import Iterator, Mapping, Sized
from itertools import groupby

from chancelab import __version__
from chancelab.report.content import (
    answers,
    curves_section,
    groups_section,
    naive_bayes_section,
    odds_picture,
    project_section,
    repair_section,
    tree_section,
)
from chancelab.report.content.blocks import Block, Picture, Pictures, Table, Words
from chancelab.wording import odds_table, phrases
from chancelab.wording.bin_table import bin_rows
from chancelab.wording.final_test_table import final_rows
from chancelab.wording.phrases import MATRIX_CELLS
from chancelab.wording.text_direction import isolated, with_names_isolated
from chancelab.wording.weight_table import weight_rows
from chancelab_core.course.lessons import written_answers
from chancelab_core.document.document import Document
from chancelab_core.experiment import repair, results, sealed_set
from chancelab_core.experiment.curves import notes
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import counted, fixed, grouped, in_full, plain, share
from chancelab_core.support.translation import Phrase, tr

TITLE = Phrase("Chance Lab report")
_MOST_RATES = 8
_GENERAL_LIMITS = (
    Phrase("Rows that guided a choice are development evidence. A final claim needs new data."),
    Phrase(
        "A low cost here is not yet a policy. Capacity, the people affected, a changing population "
        "and doubtful cost figures all matter."
    ),
    Phrase("The prompts are practice. Nobody independent has reviewed this report."),
)

Charts = Mapping[str, Picture]


def contents(document: Document, charts: Mapping[tuple[int, str], Picture]) -> list[Block]:
    """The charts are by the place of their subject, and their name."""
    student, subjects = document.record.student.strip(), written_answers.subjects(document)
    projects = [(title, one) for title, one in subjects if one.record.lesson]
    blocks: list[Block] = [
        Words(TITLE(), "title"),
        *([Words(student, "subheading")] if student else []),
        *(
            [Words(tr("Assignment: {title}", title=document.assignment.title))]
            if document.assignment
            else []
        ),
        Words(tr("Chance Lab {version}", version=__version__), "note"),
        *(block for project in projects for block in project_section.blocks(*project)),
        *answers.prompts(document),
        *answers.lessons(document, [one.record.lesson for _, one in projects]),
    ]
    for place, (title, subject) in enumerate(subjects):
        own = {name: picture for (of, name), picture in charts.items() if of == place}
        blocks += _subject(title, subject, own)
    if others := len(set(document.record.openings) - {one.test for _, one in subjects}):
        blocks.append(
            Words(
                counted(
                    "The seal was opened {count} other time in this file, in a lesson or on other rows.",
                    "The seal was opened {count} other times in this file, in lessons or on other rows.",
                    others,
                ),
                "note",
            )
        )
    limits = dict.fromkeys(limit for _, one in subjects for limit in _limits(one))
    return [
        *blocks,
        Words(tr("Limits"), "heading"),
        *map(Words, [*limits, *map(str, _GENERAL_LIMITS)]),
    ]


def _subject(title: str, document: Document, charts: Charts) -> Iterator[Block]:
    """Every heading names the experiment, since a report may hold several."""
    experiment = document.experiment
    yield Words(
        tr("{title}: the data", title=title) if document.record.lesson else title, "heading"
    )
    yield from _settings(document)
    if not experiment.model.why_no_updates:
        yield Words(tr("{title}: training", title=title), "heading")
        yield from _training(experiment, charts)
    if (
        repair.in_use(experiment)
        and experiment.model.unrepaired.why_no_updates
        and not experiment.data.predictions
    ):
        yield Words(tr("The next section describes the model before its repair."), "note")
    yield from curves_section.blocks(title, experiment)
    yield from tree_section.blocks(title, experiment)
    yield from naive_bayes_section.blocks(title, experiment)
    yield from repair_section.blocks(title, experiment)
    yield Words(tr("{title}: calibration", title=title), "heading")
    yield from _calibration(experiment, charts)
    yield Words(tr("{title}: the threshold", title=title), "heading")
    yield from _threshold(experiment, charts)
    yield from groups_section.blocks(title, experiment)
    yield Words(tr("{title}: the final test", title=title), "heading")
    yield from _final_test(document)


def _settings(document: Document) -> Iterator[Block]:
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


def _training(experiment: Experiment, charts: Charts) -> Iterator[Block]:
    data, model = experiment.data, experiment.history.latest
    training = phrases.loss(results.training_loss(experiment))
    validation = phrases.loss(results.validation(experiment).loss)
    second = odds_picture.picture(experiment) if experiment.is_fitted else charts["loss"]
    yield Pictures([charts["surface"], second])
    if data.flatters:
        yield Words(tr("The loss is {loss}, on the rows that trained the model.", loss=training))
    else:
        yield Words(
            tr(
                "The loss is {training} on the training rows and {validation} on the validation rows.",
                training=training,
                validation=validation,
            )
        )
    if experiment.is_fitted:
        found = results.coefficients(experiment)
        yield Table(*odds_table.in_full_detail(found))
        yield Words(odds_table.MEANING(outcome=phrases.classes(data)[1]), "note")
    else:
        yield Table(*weight_rows(data, model))


def _calibration(experiment: Experiment, charts: Charts) -> Iterator[Block]:
    estimates = results.validation(experiment)
    yield Pictures([charts["calibration"]])
    if experiment.data.flatters:
        yield Words(phrases.FLATTERS(), "bad")
    yield Words(
        counted(
            "On {count} row: loss {loss}, Brier score {brier}, AUC {auc}.",
            "On {count} rows: loss {loss}, Brier score {brier}, AUC {auc}.",
            len(estimates),
            loss=phrases.loss(estimates.loss),
            brier=fixed(estimates.brier),
            auc=share(results.sweep(estimates).auc),
        )
    )
    yield Table(*bin_rows(experiment.data, experiment.model, results.bins(experiment)))
    yield Words(tr("A Wilson interval shows where a bin’s true fraction probably lies."), "note")


def _threshold(experiment: Experiment, charts: Charts) -> Iterator[Block]:
    matrix, settings = results.confusion(experiment), experiment.settings
    cells = {
        name: f"{words}: {grouped(getattr(matrix, name))}" for name, words in MATRIX_CELLS.items()
    }
    zero, one = phrases.classes(experiment.data)
    tp, fp, fn = (grouped(count) for count in (matrix.tp, matrix.fp, matrix.fn))
    figures = {
        tr("Precision"): f"{tp} / ({tp} + {fp}) = {share(matrix.precision)}"
        if matrix.acted
        else tr("undefined, since no case is acted on"),
        tr("Recall"): f"{tp} / ({tp} + {fn}) = {share(matrix.recall)}"
        if matrix.tp + matrix.fn
        else tr(
            "undefined, since no case has {outcome}", outcome=phrases.outcomes(experiment.data)[1]
        ),
        tr(
            "Cost"
        ): f"{phrases.cost_working(matrix, settings.costs)} = {phrases.amount(matrix.cost(settings.costs))}",
    }
    if settings.capacity is not None:
        over = matrix.overflow(settings.capacity)
        figures[tr("Beyond the capacity")] = tr(
            "{over} of the {acted} acted on", over=grouped(over), acted=grouped(matrix.acted)
        )
    yield Pictures([charts["cases"], charts["cost"]])
    if experiment.data.flatters:
        yield Words(phrases.FLATTERS(), "bad")
    yield Table(
        ["", tr("Left alone"), tr("Acted on")],
        [[one, cells["fn"], cells["tp"]], [zero, cells["tn"], cells["fp"]]],
    )
    yield Table(
        [tr("At threshold {threshold}", threshold=in_full(settings.threshold)), tr("Working")],
        list(figures.items()),
    )


def _final_test(document: Document) -> Iterator[Block]:
    experiment, opening = document.experiment, document.opening
    if opening:
        if opening.shown_before:
            yield Words(tr("Spent. {shown}", shown=sealed_set.SHOWN()), "bad")
        elif document.spent:
            yield Words(
                tr(
                    "Spent. The model or the threshold has changed since the seal was opened, so "
                    "these figures cannot vouch for any rule chosen afterwards."
                ),
                "bad",
            )
        else:
            yield Words(tr("Opened once, for the present model and threshold."), "good")
        yield Words(
            counted(
                "The rule tested: act when p ≥ {threshold}, after {count} look at validation. "
                "The model: {describe_training}.",
                "The rule tested: act when p ≥ {threshold}, after {count} looks at validation. "
                "The model: {describe_training}.",
                opening.looks,
                threshold=in_full(opening.threshold),
                describe_training=opening.model.describe_training(),
            )
        )
        yield Table(*final_rows(opening.validation, opening.result, opening.costs))
    elif reason := sealed_set.why_none(experiment.data):
        yield Words(tr("There is no final test. {reason}", reason=reason))
    elif document.sealed_rows_shown:
        yield Words(tr("Not opened, but spent. {shown}", shown=sealed_set.SHOWN()), "bad")
    else:
        yield Words(tr("Still sealed. Nothing in this report comes from its rows."))


def _limits(document: Document) -> Iterator[str]:
    data = document.experiment.data
    if data.truth:
        yield (
            tr(
                "The rows are synthetic and stand for no real service. Real data may curve, and "
                "real use may go differently."
            )
        )
    else:
        yield tr(
            "The lab cannot tell how the table was collected, or whether future cases will be like it."
        )
    yield (
        counted(
            "The figures come from {count} row, and other rows would give other "
            "figures. A small bin settles little, and a wide one hides differences.",
            "The figures come from {count} rows, and other rows would give other "
            "figures. A small bin settles little, and a wide one hides differences.",
            len(data.validation),
        )
    )
