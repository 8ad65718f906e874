"""The small real tables that come with the lab."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import chancelab_resources
from chancelab_core.data.dataset import Data
from chancelab_core.importing import origin
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr


@dataclass(frozen=True)
class Sample:
    title: Phrase
    question: Phrase
    credit: str
    file: str
    label: str
    positive: str
    features: tuple[str, ...]
    rate: float
    """A learning rate that suits these features."""
    group: str = ""

    @property
    def path(self) -> Path:
        return chancelab_resources.path(f"samples/{self.file}")


@cache
def samples() -> dict[str, Sample]:
    return codec.decode(dict[str, Sample], chancelab_resources.toml("samples/samples.toml"))


def load_sample(key: str) -> Data:
    # The menu lists the samples at every start, and should not wait for the reader to load.
    from chancelab_core.importing import prepare
    from chancelab_core.importing.choices import plan

    sample = samples().get(key.strip().lower())
    if sample is None:
        raise InputError(
            tr(
                "There is no sample “{key}”. Choose from: {items}.",
                key=key,
                items=", ".join(samples()),
            )
        )
    table = origin.read_file(sample.path)
    chosen = plan.guess(
        table,
        label=sample.label,
        positive=sample.positive,
        features=sample.features,
        group=sample.group,
    )
    data = prepare.prepare(table, chosen)
    return replace(data, name=sample.title(), credit=(sample.question(), sample.credit))
