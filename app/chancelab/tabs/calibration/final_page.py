"""The sealed set: how often validation has been consulted, and the one honest answer."""

from chancelab.page.base import Page
from chancelab.page.year_card import YearCard
from chancelab.state.workbench import Workbench
from chancelab.tabs.calibration.sets_chart import SetsChart
from chancelab.widgets import dialogs
from chancelab.widgets.cards import Card
from chancelab.widgets.grid import Grid
from chancelab.widgets.progress_dialog import attempt
from chancelab.widgets.text import Text
from chancelab.wording import debrief_words, phrases
from chancelab.wording.final_test_table import final_rows
from chancelab_core.experiment import comparison, debrief, results, sealed_set
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import counted, grouped, in_full
from chancelab_core.support.translation import Phrase, tr

_SEALED = Phrase(
    "These rows were set aside before this model was trained, and no page uses them.\n\nOpening "
    "the seal tests the present model and threshold on them, once. If you change either "
    "afterwards, the result is marked as spent. Undo will not close the seal again."
)
_FRESH = Phrase(
    "This result is an honest test of the present model and threshold, though a small sample "
    "still leaves room for luck.\n\nIf you change the model, repair it or move the threshold, it will be marked as "
    "spent."
)
_SPENT = Phrase(
    "The model or the threshold has changed since the seal was opened. The figures still "
    "describe the rule that was tested, but they cannot vouch for any rule chosen after seeing "
    "them.\n\nA new claim needs new data."
)


class FinalPage(Page):
    needs_model = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.looks = self.figure("looks", tr("Looks at validation"))
        self.state = self.figure("state", tr("The final test"))
        self.rule = self.figure("rule", tr("The rule"))
        self.open = self.button("seal", tr("Open the seal…"), self._open, "primary")
        self.story = self.named("story", Text(role="body"))
        self.story.setContentsMargins(0, 4, 0, 8)
        self.sets = self.named("sets", SetsChart())
        self.table = self.named(
            "table", Grid(tr("Validation against the final test"), row_height=26)
        )
        self.promised = self.for_lessons("promised", YearCard(tr("Validation rows")))
        self.tested = self.for_lessons("tested", YearCard(tr("Sealed rows")))
        self.lay_out(
            [self.open],
            [self.looks, self.state, self.rule],
            Card(tr("One honest answer"), self.story, (self.sets, 1)),
            Card(tr("What validation promised, and what the test showed"), (self.table, 1)),
            self.promised,
            self.tested,
        )

    def why_idle(self, experiment: Experiment) -> str:
        reason = sealed_set.why_none(experiment.data)
        return tr("There is no final test.\n{reason}", reason=reason) if reason else ""

    def refresh(self, experiment: Experiment) -> None:
        document, settings = self.bench.document, experiment.settings
        opening, shown = document.opening, document.sealed_rows_shown
        scores = self.shows("scores")
        self.looks.show_value(
            grouped(document.looks), tr("each training, repair or threshold set, in lessons too")
        )
        self.sets.show_sets(experiment.data, opened=opening is not None)
        self.open.disable_because(
            tr("The seal opens only once.")
            if opening
            else sealed_set.APART()
            if settings.treats_groups_apart
            else tr("Wait for the batch.")
            if self.bench.job
            else ""
        )
        if opening:
            spent = document.spent
            self.state.show_value(
                tr("Spent") if spent else tr("Opened"),
                counted("opened after {count} look", "opened after {count} looks", opening.looks)
                if self.shows("looks")
                else tr("It opens only once."),
            )
            self.story.setText(sealed_set.SHOWN() if shown else _SPENT() if spent else _FRESH())
            rule = (opening.threshold, opening.model, tr("The rule that was tested"))
            table = final_rows(opening.validation, opening.result, opening.costs, scores)
        else:
            if shown:
                self.state.show_value(tr("Spent"), tr("its rows have been on show"))
            else:
                self.state.show_value(
                    tr("Sealed"),
                    tr("{count} rows set aside", count=grouped(len(experiment.data.sealed))),
                )
            self.story.setText(
                sealed_set.SHOWN()
                if shown
                else sealed_set.APART()
                if settings.treats_groups_apart
                else _SEALED()
            )
            rule = (
                settings.threshold,
                experiment.model,
                tr("The rule to be tested"),
            )
            promised = sealed_set.Result.of(results.validation(experiment), settings.threshold)
            table = final_rows(promised, None, settings.costs, scores)
        threshold, model, title = rule
        described, trained = phrases.earlier_model(experiment, model), model.describe_training()
        if "years" in self.only:
            described = trained = comparison.short_name(model)
        self.rule.show_value(
            tr("act when p ≥ {threshold}", threshold=in_full(threshold)),
            described if trained in described else f"{described}, {trained}",
            title,
        )
        self.table.show_rows(*table)
        if {"promised", "tested"} & {*self.only}:
            self._show_cases(experiment, opening)

    def _show_cases(self, experiment: Experiment, opening: sealed_set.Opening | None) -> None:
        costs, capacity = experiment.settings.costs, experiment.settings.capacity
        if not opening:
            self.promised.show_year(results.confusion(experiment), costs, capacity)
            self.tested.show_hidden(len(experiment.data.sealed), capacity)
            return
        before, after = opening.validation.confusion, opening.result.confusion
        self.promised.show_year(before, opening.costs, capacity)
        self.tested.show_year(
            after, opening.costs, capacity if after.total == before.total else None
        )

    def _open(self) -> None:
        go, wait = tr("Open the seal"), tr("Not yet")
        lines, doubtful = _warning(self.bench.experiment, "years" in self.only)
        answers = (wait, go) if doubtful else (go, wait)
        if dialogs.ask(self, tr("Open the final test?"), lines, *answers, escape=wait) != go:
            return
        document = self.bench.document
        opened = attempt(
            self,
            tr("Testing…"),
            tr("The seal was not opened."),
            lambda _: document.with_seal_opened(),
        )
        if opened:
            self.bench.note(lambda present: present.with_record(openings=opened.record.openings))


def _warning(experiment: Experiment, years: bool) -> tuple[str, bool]:
    """What is about to be tested, and whether anything about it looks like a mistake.

    With `years`, the team may work late in a busy year, and only a calm one must fit.
    """
    matrix, settings, model = results.confusion(experiment), experiment.settings, experiment.model
    rule = tr(
        "The rule: {model}, acting when p ≥ {threshold}. On validation it acts on {acted} of "
        "{total} cases, and costs {cost}.",
        model=comparison.short_name(model) if years else model.title,
        threshold=in_full(settings.threshold),
        acted=grouped(matrix.acted),
        total=grouped(matrix.total),
        cost=phrases.amount(matrix.cost(settings.costs)),
    )
    doubts = [tr("The model is untrained.")] if model.is_untrained else []
    if years:
        late = debrief_words.late_work(matrix, settings.capacity)
        rule += " " + tr("In a busy year that means {late_work}.", late_work=late)
        if debrief.late_hours(debrief.after_the_change(experiment), settings.capacity):
            doubts.append(tr("It is over the capacity even in a calm year."))
    elif settings.capacity is not None and matrix.overflow(settings.capacity):
        doubts.append(tr("That is over the capacity of {limit}.", limit=grouped(settings.capacity)))
    once = tr("The seal opens once. No later rule can be tested on these rows.")
    return "\n\n".join([rule, *doubts, once]), bool(doubts)
