"""Every benchmark, each beside its peer: `python tests/benchmarks/run_all.py [--quick] [NAME…]`.

Each bench_NAME.py has `run(quick)`, which gives rows of (what, ours, peer or None, unit).
"""

import compileall
import subprocess
import sys
from importlib import import_module
from pathlib import Path


def show(name, quick):
    print(f"\n== {name}", flush=True)
    for what, ours, peer, unit in import_module(f"bench_{name}").run(quick):
        against = f"{peer:>10.2f}  ours/peer {ours / peer:.2f}" if peer else ""
        print(f"{what:<78}{ours:>10.2f} {unit:<3}{against}", flush=True)


if __name__ == "__main__":
    for folder in ("app", "core", "resources"):  # as installing does, even if Python is told not to
        compileall.compile_dir(Path(__file__).parents[2] / folder, quiet=1)
    options = [word for word in sys.argv[1:] if word == "--quick"]
    every = sorted(path.stem[6:] for path in Path(__file__).parent.glob("bench_*.py"))
    names = [word for word in sys.argv[1:] if word not in options] or every
    if len(names) == 1:
        show(names[0], bool(options))
    else:  # a process each, since some set up Qt or the environment
        for name in names:
            subprocess.run([sys.executable, __file__, name, *options], check=True)
