"""The sealed set: how often validation has been consulted, and the one honest answer."""

from chancelab import dialogs, wording
from chancelab.page import Page
from chancelab.waiting import attempt
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import Bar
from chancelab.widgets.text import Text
from chancelab.workbench import Workbench
from chancelab_core import evaluation, final_test
from chancelab_core.decision import Costs
from chancelab_core.experiment import Experiment
from chancelab_core.notation import counted, fixed, plain, share

_NAMES = (
    "Rows",
    "Loss",
    "Brier score",
    "AUC",
    "False alarms",
    "Misses",
    "Precision",
    "Recall",
    "Cost",
)
_SEALED = (
    "These rows were set aside before anything was trained, and no page has used them.\n\n"
    "Opening the seal tests the present model and threshold on them, once. If you change either "
    "afterwards, the result is marked as spent. Undo will not close the seal again."
)
_FRESH = (
    "This result is an honest test of the present model and threshold, though a small sample still "
    "leaves room for luck.\n\nIf you train on or move the threshold, it will be marked as spent."
)
_SPENT = (
    "The model or the threshold has changed since the seal was opened. The figures still describe "
    "the rule that was tested, but they cannot vouch for any rule chosen after seeing them.\n\n"
    "A new claim needs new data."
)


class FinalPage(Page):
    needs_model = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.looks = self.figure("looks", "Looks at validation")
        self.state = self.figure("state", "The final test")
        self.rule = self.figure("rule", "The rule")
        self.open = self.button("seal", "Open the seal…", self._open, "primary")
        self.story = Text(role="body")
        self.table = self.named("table", Grid("Validation against the final test"))
        self.lay_out(
            [],
            [self.looks, self.state, self.rule],
            Card("One honest answer", self.story, Bar(self.open), None),
            Card("What validation promised, and what the test showed", (self.table, 1)),
        )

    def why_idle(self, experiment: Experiment) -> str:
        reason = final_test.why_none(experiment.data)
        return f"There is no final test.\n{reason}" if reason else ""

    def refresh(self, experiment: Experiment) -> None:
        document, settings = self.bench.document, experiment.settings
        opening = document.opening
        self.looks.show_value(
            f"{document.looks:,}", "one for each training action and each threshold set"
        )
        self.open.disable_because(
            "The seal opens only once."
            if opening
            else "Wait for the batch."
            if self.bench.job
            else ""
        )
        if opening:
            spent = opening.spent or not opening.tested(experiment)
            self.state.show_value(
                "Spent" if spent else "Opened", f"opened after {counted(opening.looks, 'look')}"
            )
            self.story.setText(_SPENT if spent else _FRESH)
            rule = (opening.threshold, opening.updates, opening.model, "The rule that was tested")
            before, after = (
                _column(r, opening.costs) for r in (opening.validation, opening.result)
            )
        else:
            self.state.show_value(
                "Sealed", f"{len(experiment.data.sealed):,} rows that nobody has seen"
            )
            self.story.setText(_SEALED)
            rule = (
                settings.threshold,
                experiment.history.updates,
                experiment.model,
                "The rule to be tested",
            )
            before = _column(
                final_test.Result.of(evaluation.validation(experiment), settings.threshold),
                settings.costs,
            )
            after = ["sealed"] * len(_NAMES)
        threshold, updates, model, title = rule
        self.rule.show_value(
            f"act when p ≥ {plain(threshold)}",
            f"{wording.parameters(model)}, {counted(updates, 'update')}",
            title,
        )
        rows = [
            [cell(name, left=True), a, b] for name, a, b in zip(_NAMES, before, after, strict=True)
        ]
        self.table.show_rows(["", "Validation", "Final test"], rows)

    def _open(self) -> None:
        question = "Open the final test?", "It opens once, for this model and this threshold."
        if dialogs.ask(self, *question, "Open the seal", "Not yet") != "Open the seal":
            return
        document = self.bench.document
        opened = attempt(
            self, "Testing…", "The seal was not opened.", lambda _: document.with_seal_opened()
        )
        if opened:
            self.bench.note(lambda present: present.noting(openings=opened.record.openings))


def _column(result: final_test.Result, costs: Costs) -> list[str]:
    matrix = result.confusion
    return [
        f"{matrix.total:,}",
        wording.loss(result.loss),
        fixed(result.brier),
        share(result.auc),
        f"{matrix.fp:,}",
        f"{matrix.fn:,}",
        share(matrix.precision),
        share(matrix.recall),
        cell(
            f"{wording.cost_working(matrix, costs)} = {wording.amount(matrix.cost(costs))}",
            strong=True,
        ),
    ]


PAGE = FinalPage
