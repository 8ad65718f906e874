"""The report's section on a model with extra terms or a penalty, and on rows edited by hand."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording import curve_table, phrases
from chancelab_core.classifiers.curved_model import CurvedModel
from chancelab_core.data import edited_rows
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.curves import Losses
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_MOST_EDITS = 20


def blocks(title: str, experiment: Experiment) -> Iterator[Block]:
    """Nothing, for a plain model of unedited rows."""
    data, model = experiment.data, experiment.model.unrepaired
    if isinstance(model, CurvedModel):
        yield Words(tr("{title}: curves and penalty", title=title), "heading")
        yield from _fit(data, model)
    if data.unedited:
        yield Words(tr("{title}: rows edited by hand", title=title), "heading")
        yield from _edits(data)


def _fit(data: Data, model: CurvedModel) -> Iterator[Block]:
    losses = Losses.of(data, model)
    added, working = curve_table.penalty_working(model.shape, model.parameters)
    rows = {
        tr("Degree"): str(model.shape.degree),
        tr("Training loss"): phrases.loss(losses.training),
    }
    if not data.flatters:
        rows[tr("Validation loss")] = phrases.loss(losses.validation)
    rows[tr("Penalty, in neither loss")] = (
        f"{working} = {added}" if model.shape.penalty else tr("none")
    )
    yield Table((), list(rows.items()))
    yield Table(*curve_table.term_rows(data, model.shape, model.parameters))
    yield Words(curve_table.units(data), "note")


def _edits(data: Data) -> Iterator[Block]:
    places, old, new = edited_rows.places(data).tolist(), data.as_given.training, data.training
    rows = []
    for place in places[:_MOST_EDITS]:
        added = place >= len(old)
        moved = [
            at
            for at, value in enumerate(new.values[place])
            if value != (edited_rows.usual_row(data) if added else old.values[place])[at]
        ]
        was = tr("not there") if added else curve_table.row_values(data, old, place, moved)
        rows.append(
            [phrases.case(data, new, place), was, curve_table.row_values(data, new, place, moved)]
        )
    yield Table([tr("Training row"), tr("Was"), tr("Is")], rows)
    if len(places) > _MOST_EDITS:
        yield Words(
            tr("These are the first of {count} edited rows.", count=grouped(len(places))), "note"
        )
