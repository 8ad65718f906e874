"""A tree's questions, paths and arithmetic, as the pages and the report write them."""

from chancelab.wording import phrases
from chancelab.wording.text_direction import isolated
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import Node, Question, path_to
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment.tree_results import DepthCurves
from chancelab_core.support.number_format import equals, grouped, plain
from chancelab_core.support.translation import listed, tr

_MOST_STEPS = 7


def column(data: Data, feature: int, most: int = 24) -> str:
    return phrases.named(phrases.input_name(data.features[feature].name), most)


def digits(data: Data) -> int:
    """How many a cut is written with."""
    return 4 if data.truth else data.digits


def condition(data: Data, question: Question, yes: bool = True) -> str:
    sign, _, value = question.condition(data, yes, digits(data)).partition(" ")
    return f"{sign} {value if question.cut is not None else isolated(phrases.short(value, 60))}"


def rule(data: Data, question: Question, yes: bool = True) -> str:
    return f"{column(data, question.feature)} {condition(data, question, yes)}"


def _tightest(steps: list[tuple[Question, bool]]) -> list[tuple[Question, bool]]:
    """Without a cut that another on the same side of the same column makes needless."""

    def is_needless(question: Question, yes: bool) -> bool:
        cuts = [
            q.cut
            for q, side in steps
            if (q.feature, side) == (question.feature, yes) and q.cut is not None
        ]
        return bool(cuts) and question.cut != (min if yes else max)(cuts)

    return [step for step in steps if not is_needless(*step)]


def _steps(tree: TreeModel, number: int) -> list[tuple[Question, bool]]:
    """Each question on the way to a node, with its answer."""
    asked = ((tree[step // 2].question, step % 2 == 0) for step in path_to(number)[1:])
    return [(question, yes) for question, yes in asked if question]


def path(data: Data, tree: TreeModel, number: int, most: int | None = None) -> str:
    """What is true of the rows that reach a node. With `most`, only the last few conditions."""
    rules = [rule(data, *step) for step in _tightest(_steps(tree, number))]
    if most and len(rules) > most:
        return "… " + listed(rules[-most:])
    return listed(rules) if rules else tr("all the training rows")


def estimate(tree: TreeModel, node: Node, places: int = 3) -> str:
    return phrases.estimate(tree, node.probability(tree.smooth), places)


def working(tree: TreeModel, node: Node) -> str:
    k, n = grouped(node.positives), grouped(node.rows)
    return f"({k} + 1) / ({n} + 2)" if tree.smooth or not node.rows else f"{k} / {n}"


def journey(data: Data, tree: TreeModel, rows: Rows, place: int) -> str:
    """One case on its way down, with its own value at each question."""
    leaf, steps = tree.leaf_of(rows, place), []
    for question, yes in _steps(tree, leaf.number):
        value = rows.values[place, question.feature]
        levels = data.features[question.feature].levels
        step = f"= {phrases.named(levels[int(value)]) if levels else plain(value, digits(data))}"
        if not (levels and yes):
            step += f" {condition(data, question, yes)}"
        name = column(data, question.feature)
        if data.filled and rows.lines[place] in data.filled[question.feature]:
            name = tr("{column} (a gap, so the median)", column=name)
        steps.append(f"{name} {step}")
    if (left_out := len(steps) - _MOST_STEPS) > 1:
        steps[2 : 2 + left_out] = [tr("{count} more questions", count=left_out)]
    steps.append(f"p = {working(tree, leaf)} {equals(estimate(tree, leaf))}")
    return tr(
        "{case} ({label}): {steps}",
        case=phrases.case(data, rows, place),
        label=phrases.classes(data)[int(rows.labels[place])],
        steps=" → ".join(steps),
    )


def verdict(data: Data, curves: DepthCurves) -> str:
    if data.flatters:
        return tr("Every row trains, so nothing here can show overfitting. Set some rows aside.")
    if curves.overfits:
        return tr(
            "The validation loss is lowest at depth {depth}. Deeper trees fit the training rows "
            "better and the others worse: that is overfitting.",
            depth=curves.best_depth,
        )
    return tr(
        "The validation loss is lowest at depth {depth}. No overfitting shows at these depths.",
        depth=curves.best_depth,
    )
