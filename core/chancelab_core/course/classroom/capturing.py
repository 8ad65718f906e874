"""A teacher's experiment as a state, from which it is made again on each student's own rows."""

from collections.abc import Iterator
from dataclasses import dataclass

from chancelab_core.classifiers.curved_model import CurvedModel
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.naive_bayes_model import DEFAULT_RANGES, NaiveBayesModel
from chancelab_core.classifiers.tree_model import FIRST_DEPTH
from chancelab_core.course.lessons import step_setup
from chancelab_core.data.table import Table
from chancelab_core.document.assignment import FIXABLE, Basis
from chancelab_core.document.lesson import State
from chancelab_core.experiment import repair, tree_results
from chancelab_core.experiment.counting_examples import SpamExample, TableExample
from chancelab_core.experiment.experiment import SETTINGS, Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_NOT_CARRIED = ("hand_row", "hand_trail", "tree_node", "spam_check")
"""Settings that mean nothing on other rows, or that no key follows."""


@dataclass(frozen=True)
class Captured:
    state: State
    lost: tuple[str, ...]
    """A sentence for each thing that students will not get."""


def capture(experiment: Experiment, page: str, basis: Basis) -> Captured:
    """Its kind of rows, its settings, its worked examples and its models."""
    data = experiment.data.as_given
    if data.predictions:
        raise InputError(tr("An assignment needs rows to train on, not another model’s estimates."))
    state: State = {}
    if data.truth:
        sizes = {"training_rows": len(data.training), "validation_rows": len(data.validation)}
        state = {"scenario": data.truth.key, **sizes}
        if data.has_story:
            state |= {"input_names": [*data.input_names], "label_names": [*data.classes]}
    usual, made = basis.start(data), models(experiment)
    for name, setting in SETTINGS.items():
        value = experiment.get(setting)
        carried = name in step_setup.kinds() and name not in _NOT_CARRIED
        if carried and (name in FIXABLE or value != usual.get(setting)):
            state[name] = codec.encode(value)
    state |= made.state
    # These two pages show a model of their own while the teacher has none.
    if page == "tree":
        state.setdefault("depth", FIRST_DEPTH)
    if page == "curves" and experiment.model.is_untrained:
        state["fit"] = True
    return Captured(state, (*made.lost, *_lost_on(page, experiment)))


def models(experiment: Experiment) -> Captured:
    """How the model in use was made, and any others that pages show."""
    state: State = {}
    logistic, tree = experiment.model_of("logistic"), tree_results.own_tree(experiment)
    own = logistic and logistic.unrepaired
    if isinstance(own, CurvedModel):
        state |= {"degree": own.shape.degree, "l2_penalty": own.shape.penalty}
    elif isinstance(own, LogisticModel):
        state |= {"fit": True} if own.fitted else {"updates": own.updates}
    if tree:
        state["depth"] = tree.depth if tree.grown_to is None else tree.grown_to
    state["model"] = experiment.model.family
    if repaired := repair.in_use(experiment):
        state["repair"] = repaired.method
    return Captured(state, tuple(_lost_of_models(experiment)))


def opening(experiment: Experiment) -> Captured:
    """For questions that students explore: the models, never untrained, and the main settings."""
    if experiment.data.predictions:
        return Captured({}, ())
    made, usual = models(experiment), Settings()
    values = {name: experiment.get(setting) for name, setting in FIXABLE.items()}
    changed = {name: value for name, value in values.items() if value != getattr(usual, name)}
    if experiment.model.is_untrained:
        fitted = tr("Your model is untrained, so students get the best fit.")
        return Captured(changed | {"fit": True}, (fitted,))
    return Captured(changed | made.state, made.lost)


def _lost_of_models(experiment: Experiment) -> Iterator[str]:
    if experiment.data.unedited:
        yield tr("Rows that you edited are not carried over: each student has their own rows.")
    if experiment.data.flatters:
        yield tr("All your rows train. Students get the usual split, with validation rows.")
    model = experiment.model.unrepaired
    tree = tree_results.own_tree(experiment)
    if tree and tree.grown_to is None:
        yield tr(
            "A tree built by hand is not carried over. Students get one grown to depth {depth}.",
            depth=tree.depth,
        )
    if tree and (tree.min_leaf != 1 or not tree.smooth):
        yield tr("Students’ trees are smoothed, and their leaves may hold a single row.")
    if isinstance(model, NaiveBayesModel) and (model.ranges, model.twice) != (DEFAULT_RANGES, None):
        yield tr(
            "Students’ naive Bayes has {count} ranges, and counts each clue once.",
            count=DEFAULT_RANGES,
        )
    by_updates = isinstance(model, LogisticModel) and not model.fitted
    if by_updates and {*experiment.history.rates} - {experiment.settings.rate}:
        yield tr(
            "You changed the learning rate. Students’ updates are all made at {rate}.",
            rate=f"{experiment.settings.rate:g}",
        )


def _alike(one: Table, other: Table) -> bool:
    def cells(table: Table) -> list[list[str]]:
        return [[each.name, *map(each.text, range(len(table)))] for each in table.columns]

    return len(one) == len(other) and cells(one) == cells(other)


def _lost_on(page: str, experiment: Experiment) -> Iterator[str]:
    clues, spam = experiment.examples.clues, experiment.examples.spam
    if (
        page in ("naive", "splits")
        and not clues.use_rows
        and not _alike(clues.table, TableExample().table)
    ):
        raise InputError(
            tr(
                "A table that you typed cannot be carried over. Choose the lab’s patients, or the experiment’s rows."
            )
        )
    if page == "spam" and not _alike(spam.messages, SpamExample().messages):
        yield tr("Your own messages are not carried over. Students get the lab’s.")
    if page == "spam" and spam.spam_check:
        yield tr("The check on unseen messages is off for students.")
    if page == "compare" and experiment.kept:
        yield tr("Pinned models are not carried over.")
    if page == "by_hand" and experiment.examples.hand.hand_trail:
        yield tr("The line is carried over, but not the steps that led to it.")
    if page == "tree" and clues.tree_node:
        yield tr(
            "Each student’s tree is different, so the node that you chose is not carried over."
        )
    if page == "splits" and clues.tree_node:
        yield tr("Students see the whole table, not the rows at a node of the tree.")
    if page in ("final", "debrief"):
        yield tr("Students’ final test stays sealed.")
    settings, usual = experiment.settings, Settings()
    moved = (settings.across, settings.up) != (usual.across, usual.up)
    if moved and page in ("train", "curves", "tree"):
        yield tr("Students’ chart shows the first two inputs.")
    if page == "population" and settings.shift and settings.shifted:
        yield tr("For students, it is the first input that is shifted.")
