"""Every benchmark, each beside its peer: `python tests/benchmarks/run_all.py [--quick] [NAME…]`.

Each bench_NAME.py has `run(quick)`, which gives rows of (what, ours, peer or None, unit).
"""

import sys
from importlib import import_module
from pathlib import Path


def show(rows):
    for what, ours, peer, unit in rows:
        against = f"{peer:>10.2f}  ours/peer {ours / peer:.2f}" if peer else ""
        print(f"{what:<78}{ours:>10.2f} {unit:<3}{against}", flush=True)


if __name__ == "__main__":
    every = sorted(
        path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
    )
    for name in [word for word in sys.argv[1:] if word != "--quick"] or every:
        print(f"\n== {name}", flush=True)
        show(import_module(f"bench_{name}").run("--quick" in sys.argv))
