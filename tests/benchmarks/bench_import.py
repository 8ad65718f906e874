"""Times `chancelab run --data` against a pandas and scikit-learn script doing the same job.

It runs on Linux and macOS.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from chancelab_core.importing.size_limits import MAX_BYTES

SPLIT = """
import json, sys
import pandas as pd
from sklearn import calibration, linear_model, metrics, model_selection, preprocessing

table = pd.read_csv(sys.argv[1], sep=sys.argv[2], decimal=sys.argv[3])
table = table[[*table.columns[:-1][:50], "y"]].dropna()  # the lab takes 50 features at most
y = table.pop("y")
x = pd.get_dummies(table, drop_first=True)
x, rest_x, y, rest_y = model_selection.train_test_split(x, y, train_size=0.6, stratify=y)
held_x, _, held_y, _ = model_selection.train_test_split(
    rest_x, rest_y, train_size=0.5, stratify=rest_y
)
"""
PEER = (
    SPLIT
    + """
scaler = preprocessing.StandardScaler().fit(x)
model = linear_model.LogisticRegression(C=float("inf"), max_iter=100).fit(scaler.transform(x), y)
p = model.predict_proba(scaler.transform(held_x))[:, 1]
print(json.dumps([
    metrics.log_loss(held_y, p), metrics.brier_score_loss(held_y, p),
    metrics.roc_auc_score(held_y, p), metrics.confusion_matrix(held_y, p >= 0.5).tolist(),
    calibration.calibration_curve(held_y, p, n_bins=5)[0].tolist(),
]))
"""
)

# A child's peak memory starts from its parent's, so a small process does the measuring.
METER = """
import resource, subprocess, sys, time

start = time.perf_counter()
done = subprocess.run(sys.argv[1:], capture_output=True, text=True)
if done.returncode:
    sys.exit(done.stderr)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(time.perf_counter() - start, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""

BYTES_PER_CELL = 8
FORMS = ("categories", "semicolons", "missing cells", "whole numbers")
WIDE = [(2_000, 499), (10_000, 400), (40_000, 400)]
"""With the label, the first is as wide as a table may be. A model takes 50 of the columns."""
MARKS = {"semicolons": (";", ",")}


def write_table(path: Path, rows: int, features: int, form: str) -> None:
    random = np.random.default_rng(0)
    x = random.normal(size=(rows, features))
    table = pd.DataFrame(x.round(4), columns=[f"x{i + 1}" for i in range(features)])
    if form == "categories":
        for name in table.columns[::3]:
            table[name] = random.choice(["north", "south", "east", "west"], rows)
        table = table.copy()  # in one piece again, or pandas warns
    if form == "whole numbers":
        table = (10 * table).round().astype(int)
    if form == "missing cells":
        table = table.mask(random.random(table.shape) < 0.01)
    table["y"] = (random.logistic(size=rows) < x[:, 1]).astype(int)
    separator, decimal = MARKS.get(form, (",", "."))
    table.to_csv(path, index=False, sep=separator, decimal=decimal)


def measure(arguments: list[str]) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole Python process."""
    command = [sys.executable, "-c", METER, sys.executable, *arguments]
    seconds, megabytes = map(float, subprocess.check_output(command).split())
    return seconds, megabytes


def run(quick: bool) -> list[tuple[str, float, float | None, str]]:
    cases = [(100_000, 10, "numbers")]
    if not quick:
        cases = [
            (rows, features, "numbers")
            for features in (2, 10, 50)
            for rows in (64, 10_000, 100_000, 1_000_000)
            if rows * features * BYTES_PER_CELL < MAX_BYTES
        ]
        cases += [(100_000, 10, form) for form in FORMS]
        cases += [(*size, "numbers") for size in WIDE]
        cases += [(*WIDE[1], form) for form in FORMS]
    results: list[tuple[str, float, float | None, str]] = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows, features, form in cases:
            write_table(path, rows, features, form)
            ours = ["-m", "chancelab", "run", "--data", str(path), "--label", "y"]
            ours += ["--updates", "100"]
            peer = ["-c", PEER, str(path), *MARKS.get(form, (",", "."))]
            turns = [
                (measure(ours), measure(peer)) for _ in range(3 if 2_000 <= rows <= 100_000 else 1)
            ]
            best = np.min(turns, axis=0).tolist()
            what = f"import and 100 updates, {rows:,} × {features}, {form}"
            results.append((what, best[0][0], best[1][0], "s"))
            results.append((f"{what}: peak memory", best[0][1], best[1][1], "MB"))
    return results
