"""What the worked examples call the labels: a story's names if there is one."""

from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.support.translation import tr


def label_names(data: Data) -> tuple[str, str]:
    """The examples are not about a table's rows, so they never borrow its names."""
    if data.has_story:
        return phrases.classes(data)
    return tr("label {label}", label=0), tr("label {label}", label=1)


def label_in_sentence(data: Data, label: int) -> str:
    name = label_names(data)[label]
    return tr("“{name}”", name=name) if data.has_story else name
