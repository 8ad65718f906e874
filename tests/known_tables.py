"""Tables whose right results are known, as the lab's rows."""

import numpy as np

from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_file
from chancelab_core.importing.prepare import prepare
from chancelab_resources import path as resource
from data_files import DATA

TABLES = DATA / "tables"


def load(path, **choices):
    source = read_file(TABLES / path)
    return prepare(source, plan.guess(source, **choices))


def manifest(folder, count=891):
    """Invented passengers under the headings of Kaggle's Titanic, with its kinds of gap and code."""
    random = np.random.RandomState(1912)
    lines = ["PassengerId,Survived,Pclass,Name,Sex,Age,SibSp,Parch,Ticket,Fare,Cabin,Embarked"]
    for number in range(1, count + 1):
        woman, deck = random.rand() < 0.35, random.choice([1, 2, 3], p=[0.25, 0.2, 0.55])
        lived = random.rand() < 1 / (1 + np.exp(-(0.6 + 2.5 * woman - 0.9 * deck)))
        name = f'"Holm{number}, {"Mrs. Anna" if woman else "Mr. John"}"'
        age = "" if number % 5 == 0 else random.randint(1, 70)
        ticket = f"{random.choice(['', '', '', 'PC ', 'A/5 '])}{random.randint(2000, 400000)}"
        cabin = f"C{random.randint(150)}" if random.rand() < 0.23 else ""
        port = "" if number in (62, 830) else random.choice(list("SCQ"), p=[0.72, 0.2, 0.08])
        cells = [number, int(lived), deck, name, "female" if woman else "male", age]
        cells += [
            *random.poisson(0.5, 2),
            ticket,
            f"{random.exponential(60 / deck):.2f}",
            cabin,
            port,
        ]
        lines.append(",".join(map(str, cells)))
    (path := folder / "train.csv").write_text("\n".join(lines) + "\n")
    return path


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


def tumours():
    source = read_file(resource("samples/tumours.csv"))
    return prepare(source, plan.guess(source))
