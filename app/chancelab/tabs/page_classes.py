"""The class behind each page of the catalogue. It is imported only when first shown."""

from chancelab.page.base import Page


def page_class(key: str) -> type[Page]:
    match key:
        case "debrief":
            from chancelab.tabs.threshold.debrief_page import DebriefPage

            return DebriefPage
        case "draws":
            from chancelab.tabs.probability.draws_page import DrawsPage

            return DrawsPage
        case "calculator":
            from chancelab.tabs.probability.calculator_page import CalculatorPage

            return CalculatorPage
        case "loss":
            from chancelab.tabs.probability.loss_page import LossPage

            return LossPage
        case "information":
            from chancelab.tabs.probability.information_page import InformationPage

            return InformationPage
        case "train":
            from chancelab.tabs.training.train_page import TrainPage

            return TrainPage
        case "by_hand":
            from chancelab.tabs.training.by_hand_page import ByHandPage

            return ByHandPage
        case "update":
            from chancelab.tabs.training.update_page import UpdatePage

            return UpdatePage
        case "weights":
            from chancelab.tabs.training.weights_page import WeightsPage

            return WeightsPage
        case "samples":
            from chancelab.tabs.training.samples_page import SamplesPage

            return SamplesPage
        case "compare":
            from chancelab.tabs.training.compare_page import ComparePage

            return ComparePage
        case "curves":
            from chancelab.tabs.training.curves_page import CurvesPage

            return CurvesPage
        case "bins":
            from chancelab.tabs.calibration.bins_page import BinsPage

            return BinsPage
        case "repair":
            from chancelab.tabs.calibration.repair_page import RepairPage

            return RepairPage
        case "chance":
            from chancelab.tabs.calibration.chance_page import ChancePage

            return ChancePage
        case "isotonic":
            from chancelab.tabs.calibration.isotonic_page import IsotonicPage

            return IsotonicPage
        case "final":
            from chancelab.tabs.calibration.final_page import FinalPage

            return FinalPage
        case "decide":
            from chancelab.tabs.threshold.decide_page import DecidePage

            return DecidePage
        case "sweep":
            from chancelab.tabs.threshold.sweep_page import SweepPage

            return SweepPage
        case "groups":
            from chancelab.tabs.threshold.groups_page import GroupsPage

            return GroupsPage
        case "capacity":
            from chancelab.tabs.threshold.capacity_page import CapacityPage

            return CapacityPage
        case "population":
            from chancelab.tabs.threshold.population_page import PopulationPage

            return PopulationPage
        case "bayes":
            from chancelab.tabs.bayes_gini.bayes_page import BayesPage

            return BayesPage
        case "naive":
            from chancelab.tabs.bayes_gini.naive_page import NaivePage

            return NaivePage
        case "spam":
            from chancelab.tabs.bayes_gini.spam_page import SpamPage

            return SpamPage
        case "gini":
            from chancelab.tabs.bayes_gini.gini_page import GiniPage

            return GiniPage
        case "splits":
            from chancelab.tabs.bayes_gini.splits_page import SplitsPage

            return SplitsPage
        case "tree":
            from chancelab.tabs.bayes_gini.tree_page import TreePage

            return TreePage
    raise KeyError(key)
