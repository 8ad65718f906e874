"""The worked examples, as the learner has edited them. None depends on the experiment's rows."""

from dataclasses import dataclass, field

from chancelab_core.experiment.bayes_stories import Stories
from chancelab_core.experiment.counting_examples import (
    Bag,
    Clerks,
    SpamExample,
    TableExample,
)
from chancelab_core.experiment.daily_draws import DailyDraws
from chancelab_core.experiment.games import Games
from chancelab_core.experiment.hand_line import HandLine
from chancelab_core.experiment.probability_examples import (
    Animals,
    Calculator,
    FewCases,
    LossExample,
    OneRowUpdate,
)


@dataclass(frozen=True)
class WorkedExamples:
    calculator: Calculator = field(default_factory=Calculator)
    loss: LossExample = field(default_factory=LossExample)
    animals: Animals = field(default_factory=Animals)
    update: OneRowUpdate = field(default_factory=OneRowUpdate)
    few_cases: FewCases = field(default_factory=FewCases)
    clerks: Clerks = field(default_factory=Clerks)
    stories: Stories = field(default_factory=Stories)
    clues: TableExample = field(default_factory=TableExample)
    spam: SpamExample = field(default_factory=SpamExample)
    bag: Bag = field(default_factory=Bag)
    hand: HandLine = field(default_factory=HandLine)
    draws: DailyDraws = field(default_factory=DailyDraws)
    games: Games = field(default_factory=Games)
