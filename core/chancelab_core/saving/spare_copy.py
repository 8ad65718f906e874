"""A copy of unsaved work that is fit for the lab's own folder, which the next user can read.

It holds nobody's name, words or table rows. An imported table is read again from its source.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from chancelab_core.data.dataset import Data
from chancelab_core.data.table import Table
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Answer
from chancelab_core.experiment import repair
from chancelab_core.experiment.bayes_stories import Stories
from chancelab_core.experiment.counting_examples import SpamExample, TableExample, example_table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import Calculator
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.origin import Origin
from chancelab_core.importing.prepare import prepare
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file
from chancelab_core.support import codec, hidden_paths
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr

Recipes = Mapping[Data, str]
"""For each table that can be read again, how."""


@dataclass(frozen=True)
class _Recipe:
    name: str
    """A sample's key or, with a plan, a file's disguised path."""
    fingerprint: str
    plan: Plan | None = None
    sheet: int | None = None
    encoding: str | None = None
    decimal: str | None = None
    missing: tuple[str, ...] | None = None
    first_line: int | None = None


def recipe_for_sample(key: str, data: Data) -> str:
    return json.dumps(codec.encode(_Recipe(key, data.fingerprint)))


def recipe_for_import(origin: Origin, sheets: Sequence[str], plan: Plan, data: Data) -> str | None:
    """Pasted cells have none."""
    if isinstance(origin.content, str):
        return None
    sheet = sheets.index(origin.sheet) if origin.sheet in sheets else None
    reading = (sheet, origin.encoding, origin.decimal, origin.missing, origin.first_line)
    recipe = _Recipe(hidden_paths.hide(origin.content), data.fingerprint, plan, *reading)
    return json.dumps(codec.encode(recipe))


def leaves_out(document: Document, recipes: Recipes) -> bool:
    """Whether the document holds work that only a file of the user's own can keep."""
    record = document.record
    tables = (*(one.data for one in _experiments(document)), *(m.data for m in document.moments))
    models = [one.model for one in document.moments]
    for experiment in _experiments(document):
        models += [experiment.model, *(one.model for one in experiment.kept)]
    return bool(
        record.student
        or any(one.written and one.answer.has_text for one in record.earlier)
        or any(
            _unnamed(one.examples.stories) != one.examples.stories for one in _experiments(document)
        )
        or any(map(repair.quotes_cells, models))
        or any(response.answered for response in record.responses.values())
        or any(
            answer.first is None and (answer.latest or "").strip()
            for answer in record.answers.values()
        )
        or not all(_can_return(data, recipes) for data in tables)
        or not all(
            _is_example(one.examples.clues.table, "patients")
            and _is_example(one.examples.spam.messages, "messages")
            for one in _experiments(document)
        )
    )


def save(document: Document, recipes: Recipes, path: Path, progress: Progress = unwatched) -> None:
    record = document.record
    impersonal = Document(
        _experiment(document.experiment, recipes),
        replace(
            record,
            student="",
            earlier=tuple(one for one in record.earlier if not one.written),
            answers={step: _answer(one) for step, one in record.answers.items()},
            responses={prompt: replace(one, text="") for prompt, one in record.responses.items()},
        ),
        tuple(
            one
            for one in document.moments
            if _can_return(one.data, recipes) and not repair.quotes_cells(one.model)
        ),
        {key: _experiment(one, recipes) for key, one in document.shelf.items()},
    )
    chancelab_file.save(impersonal, path, progress, elsewhere=recipes)


def load(path: Path, progress: Progress = unwatched) -> tuple[Document, dict[Data, str]]:
    recipes: dict[Data, str] = {}
    problems: list[InputError] = []

    @cache
    def read_again(text: str) -> Data:
        try:
            data = _follow(codec.decode(_Recipe, json.loads(text)), progress)
        except InputError as error:
            problems.append(error)
            raise
        recipes[data] = text
        return data

    try:
        return chancelab_file.load(path, elsewhere=read_again), recipes
    except InputError:
        if problems:  # it is the table that is at fault, not the copy
            raise InputError(
                tr(
                    "The work rests on a table that has to be read again. {problems} Put the table "
                    "back as it was, and try once more.",
                    problems=problems[0],
                )
            ) from None
        raise


def _follow(recipe: _Recipe, progress: Progress) -> Data:
    if recipe.plan is None:
        name, data = recipe.name, load_sample(recipe.name)
    else:
        path = hidden_paths.find(recipe.name)
        origin = Origin(
            path, None, recipe.encoding, recipe.decimal, recipe.missing, recipe.first_line
        )
        source = origin.read(progress)
        if recipe.sheet is not None and source.sheets[recipe.sheet :]:
            source = replace(origin, sheet=source.sheets[recipe.sheet]).read(progress)
        name, data = path.name, prepare(source, recipe.plan, progress)
    if data.fingerprint != recipe.fingerprint:
        raise InputError(tr("“{name}” has changed.", name=name))
    return data


def _experiments(document: Document) -> Iterator[Experiment]:
    yield document.experiment
    yield from document.shelf.values()


def _can_return(data: Data, recipes: Recipes) -> bool:
    return data.truth is not None or data in recipes


def _is_example(table: Table, name: str) -> bool:
    """Whether it has no name, word or number that the lab's own example lacks."""
    example = example_table(name)
    return table.names == example.names and all(
        ours.levels and set(ours.levels) <= set(theirs.levels)
        for ours, theirs in zip(table.columns, example.columns, strict=True)
    )


def _unnamed(stories: Stories) -> Stories:
    return replace(stories, own_first="", own_second="", own_clue="")


def _answer(answer: Answer) -> Answer:
    """A checked answer is a number or a letter. Any other text may be the learner's words."""
    return replace(answer, draft="", latest=None if answer.first is None else answer.latest)


def _experiment(experiment: Experiment, recipes: Recipes) -> Experiment:
    if not _can_return(experiment.data, recipes):  # edited rows of a table are not kept here
        experiment = experiment.with_data(experiment.data.as_given)
    if not _can_return(experiment.data, recipes):
        experiment = experiment.with_data(Experiment.start().data)
    if repair.quotes_cells(experiment.model):
        experiment = repair.taken_off(experiment)
    # A pin's origin names the table's file, and one with columns of its own holds their rows.
    kept = (
        replace(one, origin=one.model.describe_training())
        for one in experiment.kept
        if not (one.data or repair.quotes_cells(one.model))
    )
    experiment = replace(experiment, kept=tuple(kept))
    clues, spam = experiment.examples.clues, experiment.examples.spam
    experiment = experiment.with_group(_unnamed(experiment.examples.stories))
    names, data = experiment.examples.calculator.names, experiment.data
    if not data.truth or names not in (Calculator().names, tuple(data.input_names)):
        experiment = experiment.with_group(Calculator())  # it may hold a table's row
    if clues.use_rows or not _is_example(clues.table, "patients"):
        experiment = experiment.with_group(
            TableExample(use_rows=clues.use_rows, training_only=clues.training_only)
        )
    messages = spam.messages if _is_example(spam.messages, "messages") else SpamExample().messages
    return experiment.with_group(SpamExample(messages, spam_smooth=spam.spam_smooth))
