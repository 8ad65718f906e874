"""`bayes` and `split` against pandas and scikit-learn, and every command through the bundle."""

import sys
import tempfile
from pathlib import Path

from bench_import import write_table
from bench_startup import BUNDLE, whole

_READ = "import sys, pandas as pd; x = pd.read_csv(sys.argv[1]); y = x.pop('y')\n"
PEERS = {
    "bayes": _READ
    + "from sklearn.naive_bayes import CategoricalNB; x = x > x.median()\n"
    + "print(CategoricalNB().fit(x, y).predict_proba(x[:1]))",
    "split": _READ
    + "from sklearn.tree import DecisionTreeClassifier as Tree\n"
    + "print([Tree(max_depth=1).fit(x[[name]], y).tree_.impurity for name in x])",
}
PACKAGE = [sys.executable, "-m", "chancelab"]


def best(command, turns=3):
    return min(whole(command) for _ in range(turns))


def run(quick):
    with tempfile.TemporaryDirectory() as scratch:
        table, saved = Path(scratch, "table.csv"), Path(scratch, "saved.chancelab")
        commands = {
            "bayes": ["bayes", table, "--label", "y", "--given", "x1=0", "--given", "x2=0"],
            "split": ["split", table, "--label", "y"],
        }
        for rows in (100_000,) if quick else (64, 10_000, 1_000_000, 100_000):
            write_table(table, rows, 10, "numbers")
            turns = 1 if rows > 100_000 else 3
            for name, arguments in commands.items():
                peer = best([sys.executable, "-c", PEERS[name], table], turns)
                yield f"{name}, {rows:,} × 10", best([*PACKAGE, *arguments], turns), peer, "ms"
        commands |= {
            "run": ["run", "--data", table, "--label", "y", "--updates", "100", "--save", saved],
            "report": ["report", saved, "-o", Path(scratch, "report.pdf")],
            "assign": ["assign", "--force", "-o", Path(scratch, "set.chancelab")],
        }
        for name, arguments in commands.items() if BUNDLE.exists() else ():
            times = best([BUNDLE, *arguments]), best([*PACKAGE, *arguments])
            yield f"bundle: {name} (peer: the package)", *times, "ms"
