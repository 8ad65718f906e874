"""Tables whose right results are known, as the lab's rows."""

import numpy as np

from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_file
from chancelab_core.importing.prepare import prepare
from data_files import DATA

TABLES = DATA / "tables"


def load(path, **choices):
    source = read_file(TABLES / path)
    return prepare(source, plan.guess(source, **choices))


def voyage(folder, features, count=719):
    """Invented passengers, most of whom share their inputs with many others. 431 train."""
    random = np.random.RandomState(1912)
    woman, deck = random.rand(count) < 0.35, random.choice([1, 2, 3], count, p=[0.25, 0.2, 0.55])
    age = np.clip(random.normal(30, 13, count), 0, 75).round()
    lived = random.rand(count) < 1 / (1 + np.exp(-(0.9 + 2.5 * woman - deck - 0.012 * age)))
    lines = [
        f"{'female' if w else 'male'},{c},{a:.0f},{'yes' if y else 'no'}\n"
        for w, c, a, y in zip(woman, deck, age, lived, strict=True)
    ]
    (path := folder / "voyage.csv").write_text("sex,class,age,survived\n" + "".join(lines))
    return load(path, label="survived", features=features)
