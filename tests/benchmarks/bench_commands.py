"""`bayes`, `split` and `compare` against pandas and scikit-learn, and the commands of the bundle."""

import sys
import tempfile
from pathlib import Path

from bench_import import SPLIT, WIDE, write_table
from bench_startup import BUNDLE, whole

_READ = """
import sys, pandas as pd
x = pd.read_csv(sys.argv[1])
y = x.pop("y")
if len(x.select_dtypes("number").columns) < len(x.columns):
    x = pd.get_dummies(x, drop_first=True, dtype=float)
"""
_COMPARE = """
from sklearn import dummy, naive_bayes, pipeline, tree

ranges = preprocessing.KBinsDiscretizer(4, encode="ordinal")
for model in (
    dummy.DummyClassifier(),
    linear_model.LogisticRegression(C=float("inf")),
    tree.DecisionTreeClassifier(max_depth=3),
    pipeline.make_pipeline(ranges, naive_bayes.CategoricalNB()),
):
    p = model.fit(x, y).predict_proba(held_x)[:, 1]
    for score in (metrics.log_loss, metrics.brier_score_loss, metrics.roc_auc_score):
        print(score(held_y, p))
    print(metrics.confusion_matrix(held_y, p >= 0.5))
"""
PEERS = {
    "bayes": _READ
    + "from sklearn.naive_bayes import CategoricalNB; x = x > x.median()\n"
    + "print(CategoricalNB().fit(x, y).predict_proba(x[:1]))",
    "split": _READ
    + "from sklearn.tree import DecisionTreeClassifier as Tree\n"
    + "print([Tree(max_depth=1).fit(x[[name]], y).tree_.impurity for name in x])",
    "compare": SPLIT + _COMPARE,
}
TABLES = [
    *((rows, 10, "numbers") for rows in (64, 10_000, 1_000_000)),
    *((100_000, 10, form) for form in ("categories", "missing cells")),
    (*WIDE[0], "numbers"),
    (100_000, 10, "numbers"),  # last, since the bundle is timed on it too
]
PACKAGE = [sys.executable, "-m", "chancelab"]


def best(command, turns=3):
    return min(whole(command) for _ in range(turns))


def run(quick):
    with tempfile.TemporaryDirectory() as scratch:
        table, saved = Path(scratch, "table.csv"), Path(scratch, "saved.chancelab")
        commands = {
            "bayes": ["bayes", table, "--label", "y", "--given", "x2=0", "--given", "x3=0"],
            "split": ["split", table, "--label", "y"],
            "compare": ["compare", "--data", table, "--label", "y"],
        }
        for rows, features, form in TABLES[-1:] if quick else TABLES:
            write_table(table, rows, features, form)
            turns = 1 if rows > 100_000 else 3
            for name, arguments in commands.items():
                peer = best([sys.executable, "-c", PEERS[name], table, ",", "."], turns)
                ours = best([*PACKAGE, *arguments], turns)
                yield f"{name}, {rows:,} × {features}, {form}", ours, peer, "ms"
        commands |= {
            "run": ["run", "--data", table, "--label", "y", "--updates", "100", "--save", saved],
            "report": ["report", saved, "-o", Path(scratch, "report.pdf")],
            "assign": ["assign", "--force", "-o", Path(scratch, "set.chancelab")],
        }
        for name, arguments in commands.items() if BUNDLE.exists() else ():
            times = best([BUNDLE, *arguments]), best([*PACKAGE, *arguments])
            yield f"bundle: {name} (peer: the package)", *times, "ms"
