"""What a teacher has set. It travels whole in the file, so a new lab never changes it."""

from dataclasses import dataclass, field
from typing import Any

from chancelab_core.classifiers.kinds import first_model
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import STANDARD, Scenario, scenario, scenarios
from chancelab_core.document.lesson import Lesson
from chancelab_core.document.report_prompts import PROMPTS
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment, named_changes
from chancelab_core.experiment.settings import Settings
from chancelab_core.experiment.worked_examples import WorkedExamples
from chancelab_core.support.errors import InputError
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase, tr

FIXABLE: dict[str, Setting[Any]] = {
    one.name: one
    for one in (
        Settings.rate,
        Settings.bins,
        Settings.threshold,
        Settings.cost_fp,
        Settings.cost_fn,
        Settings.capacity,
    )
}


@dataclass(frozen=True)
class Control:
    words: Phrase
    names: tuple[str, ...]
    """Of its parts on the pages, and of the settings behind them."""


HIDEABLE = {
    "data": Control(
        Phrase("Other rows and imports"), ("seed", "scenario", "training_rows", "validation_rows")
    ),
    "truth": Control(Phrase("Reveal the truth"), ("show_truth",)),
    "cheapest": Control(Phrase("Go to the cheapest"), ("cheapest",)),
    "seal": Control(Phrase("Open the seal"), ("seal",)),
    "hints": Control(Phrase("Hints before answering"), ("hints",)),
    "rate": Control(Phrase("Learning rate"), ("rate",)),
    "bins": Control(Phrase("Number of bins"), ("bins",)),
    "threshold": Control(Phrase("Threshold"), ("threshold",)),
    "costs": Control(Phrase("Costs"), ("cost_fp", "cost_fn")),
    "capacity": Control(Phrase("Capacity"), ("capacity",)),
}


@dataclass(frozen=True, eq=False)
class Basis:
    """What an assignment's keys rest on beside its rows. It keeps those of the day it was made."""

    settings: Settings = field(default_factory=Settings)
    examples: WorkedExamples = field(default_factory=WorkedExamples)
    scenarios: dict[str, Scenario] = field(default_factory=scenarios)
    row_count: int = field(default_factory=lambda: synthetic.FIRST_ROWS)
    """Of synthetic rows, where a lesson asks for some in place of a table and gives no number."""
    splits_afresh: bool = False
    """A lesson that opens a table's seal splits all the rows again, and gets no share of the sealed."""

    def rows(self, seed: int) -> Data:
        truth = scenario(STANDARD, self.scenarios)
        return synthetic.synthetic(truth, seed, self.row_count, self.row_count)

    def start(self, data: Data) -> Experiment:
        return Experiment(data, first_model(data), self.settings, self.examples)


@dataclass(frozen=True, eq=False)
class Assignment:
    id: str
    title: str
    data: Data
    """The teacher's rows. In a student's copy, that student's own draw or split of them."""
    lessons: dict[str, Lesson]
    instructions: str = ""
    fixed: dict[str, float] = field(default_factory=dict)
    hidden: tuple[str, ...] = ()
    basis: Basis = field(default_factory=Basis)
    prompts: dict[str, str] = field(default_factory=lambda: dict.fromkeys(PROMPTS, ""))
    """Of the report, by key, in the teacher's words. The lab's own have none here."""
    practice: tuple[str, ...] = ()
    """The skills to master."""

    def __post_init__(self) -> None:
        if self.data.predictions:
            raise InputError(
                tr("An assignment needs rows to train on, not another model’s estimates.")
            )
        for names, known, refusal in (
            (self.fixed, FIXABLE, Phrase("“{name}” cannot be fixed. Choose from: {items}.")),
            (self.hidden, HIDEABLE, Phrase("“{name}” cannot be hidden. Choose from: {items}.")),
        ):
            for name in names:
                if name not in known:
                    raise InputError(refusal(name=name, items=", ".join(known)))
        for name, value in self.fixed.items():
            FIXABLE[name].checked(value)
        if any(bool(words) == (key in PROMPTS) for key, words in self.prompts.items()):
            raise InputError(tr("A prompt is either one of the lab’s, or has words of its own."))
        if not self.lessons:
            raise InputError(tr("An assignment needs at least one lesson or question."))

    @property
    def settings(self) -> dict[str, float]:
        """The fixed settings, with counts as whole numbers."""
        return {name: FIXABLE[name].checked(value) for name, value in self.fixed.items()}

    def start(self, data: Data) -> Experiment:
        """A student's own experiment on these rows."""
        experiment = self.basis.start(data).set(*named_changes(self.settings))
        return experiment.set(TableExample.use_rows.to(data.is_table))


def prompts_of(assignment: Assignment | None) -> dict[str, str]:
    """What the report asks, by the key that its answer is saved under."""
    chosen = assignment.prompts if assignment else dict.fromkeys(PROMPTS, "")
    return {key: words or PROMPTS[key]() for key, words in chosen.items()}
