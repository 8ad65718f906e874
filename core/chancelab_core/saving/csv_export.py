"""Rows, bins and thresholds as CSV, at full precision."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from chancelab_core.data.feature import Feature
from chancelab_core.data.table import fold
from chancelab_core.experiment import repair, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.decision import Confusion
from chancelab_core.saving.overwriting import Recognises
from chancelab_core.support import atomic_write
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import Phrase

Row = Sequence[str | float | None]

_CELLS_AT_ONCE = 10_000
_BINS = ("low", "high", "count", "positives", "mean_probability", "observed_fraction")
_BINS_HEADER = (*_BINS, "wilson_low", "wilson_high")
_THRESHOLDS_HEADER = ("threshold", "tp", "fp", "fn", "tn", "precision", "recall", "cost")


def as_text(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula. An apostrophe keeps it as text."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_csv(path: Path, rows: Iterable[Row]) -> None:
    """Numbers stay numbers, text stays text, and what is undefined is an empty cell."""
    safe = [[as_text(c) if isinstance(c, str) else c for c in row] for row in rows]
    _write(path, safe, all(str(cell).isascii() for row in safe for cell in row))


def _write(path: Path, rows: Iterable[Row], ascii_only: bool) -> None:
    with atomic_write.replacing(path) as file:
        # Excel reads other letters wrongly without a byte order mark; scripts prefer to have none.
        body = io.TextIOWrapper(file, "utf-8" if ascii_only else "utf-8-sig", newline="")
        try:
            csv.writer(body).writerows(rows)
        finally:
            body.detach()


def write_rows(experiment: Experiment, path: Path, progress: Progress = unwatched) -> None:
    """Training and validation rows. Sealed rows are never exported."""
    texts = (text for f in experiment.data.features for text in (f.name, *f.levels))
    _write(path, _rows(experiment, progress), all(map(str.isascii, texts)))


def _rows(experiment: Experiment, progress: Progress) -> Iterator[Row]:
    data = experiment.data
    features = () if data.predictions and not repair.in_use(experiment) else data.features
    yield ["set", *map(_heading, features), "label", "probability"]
    judged = "training" if data.flatters else "validation"
    sets = [(judged, data.validation, results.validation(experiment).p)]
    if not (data.predictions or data.flatters):
        p = experiment.model.estimates(data, data.training).p
        sets.insert(0, ("training", data.training, p))
    levels = [[as_text(level) for level in feature.levels] for feature in features]
    step, done = _CELLS_AT_ONCE // (len(features) + 3), 0
    total = sum(len(rows) for _, rows, _ in sets)
    for name, rows, p in sets:
        for start in range(0, len(rows), step):
            block = slice(start, start + step)
            columns = [
                [words[int(value)] for value in values] if words else values
                for words, values in zip(levels, rows.values[block].T.tolist(), strict=False)
            ]
            labels = rows.labels[block].astype(int).tolist()
            yield from zip([name] * len(labels), *columns, labels, p[block].tolist(), strict=True)
            progress((done := done + len(labels)) / total)


def _heading(feature: Feature) -> str:
    taken = fold(feature.name) in ("set", "label", "probability")
    return as_text(f"{feature.name} (feature)" if taken else feature.name)


def write_bins(experiment: Experiment, path: Path, progress: Progress = unwatched) -> None:
    rows: list[Row] = [
        [*(getattr(one, name) for name in _BINS), *(one.interval or (None, None))]
        for one in results.bins(experiment)
    ]
    write_csv(path, [_BINS_HEADER, *rows])


def write_thresholds(experiment: Experiment, path: Path, progress: Progress = unwatched) -> None:
    """One row for each different probability, and one for acting on none."""
    _write(path, _thresholds(experiment, progress), ascii_only=True)


def _thresholds(experiment: Experiment, progress: Progress) -> Iterator[Row]:
    sweep = results.all_thresholds(experiment)
    yield _THRESHOLDS_HEADER
    positives, negatives = int(sweep.tp[0]), int(sweep.fp[0])
    steps = len(sweep.p) + (sweep.p[-1] < 1)
    for step in range(steps):
        if step % 1_000 == 0:
            progress(step / steps)
        tp, fp = int(sweep.tp[step]), int(sweep.fp[step])
        matrix = Confusion(tp, fp, positives - tp, negatives - fp)
        figures = (matrix.precision, matrix.recall, matrix.cost(experiment.settings.costs))
        yield [float(sweep.edges[step + 1]), tp, fp, matrix.fn, matrix.tn, *figures]


def headed(header: Row) -> Recognises:
    """Knows a CSV by its whole header. With a column added by hand, it is no longer plain output."""
    return lambda start: _header_of(start) == as_written(header)


def _holds_rows(start: bytes) -> bool:
    header = _header_of(start)
    return header[:1] == ["set"] and header[-2:] == ["label", "probability"]


def _header_of(start: bytes) -> list[str]:
    return next(records_in(start), [])


def records_in(start: bytes) -> Iterator[list[str]]:
    with suppress(csv.Error):
        yield from csv.reader(io.StringIO(start.decode("utf-8-sig", "replace"), newline=""))


def as_written(row: Row) -> list[str]:
    return ["" if c is None else as_text(c) if isinstance(c, str) else str(c) for c in row]


@dataclass(frozen=True)
class Export:
    write: Callable[[Experiment, Path, Progress], None]
    recognises: Recognises
    entry: Phrase
    """Its entry in the menu."""


EXPORTS = {
    "rows": Export(write_rows, _holds_rows, Phrase("&Rows…")),
    "bins": Export(write_bins, headed(_BINS_HEADER), Phrase("&Bins…")),
    "thresholds": Export(write_thresholds, headed(_THRESHOLDS_HEADER), Phrase("&Thresholds…")),
}
