"""What a bundle must pass before the build counts."""

import json
import os
import subprocess
import tempfile
from pathlib import Path

MOST_MIB = {"linux": (180, 55), "windows": (125, 55)}
"""Unpacked and packed."""
_TOLERANCE = 1e-12
_PATIENCE = 600  # a windowed program that fails waits for ever on its error dialog


def self_test(program: Path, *options: str) -> None:
    said = _output([str(program), "--self-test", *options])
    print(f"{program.name}: {said.strip() or 'the self-test passed.'}", flush=True)


def compare_weights(bundle: list[str], package: list[str]) -> None:
    def weights(command: list[str]) -> list[float]:
        model = json.loads(_output([*command, "run", "--updates", "1000"]))["model"]
        return [*model["weights"], model["bias"]]

    gaps = [abs(a - b) for a, b in zip(weights(bundle), weights(package), strict=True)]
    finding = f"After 1,000 updates its weights and the package's differ by {max(gaps):g}"
    if not all(gap <= _TOLERANCE for gap in gaps):
        raise SystemExit(f"{finding}, which is more than {_TOLERANCE:g}.")
    print(f"{finding}.", flush=True)


def weigh(path: Path, most_mib: float | None) -> None:
    files = (file for file in (path, *path.rglob("*")) if file.is_file() and not file.is_symlink())
    mib = sum(file.stat().st_size for file in files) / 2**20
    if most_mib is not None and mib > most_mib:
        raise SystemExit(f"{path} is {mib:.1f} MiB, and may be at most {most_mib}.")
    print(f"{path}: {mib:.1f} MiB", flush=True)


def _output(command: list[str]) -> str:
    """Run away from the checkout, and without the builder's settings for Python and Qt."""
    plain = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "QT_"))}
    try:
        return subprocess.check_output(
            command,
            cwd=tempfile.gettempdir(),
            env=plain,
            stdin=subprocess.DEVNULL,
            timeout=_PATIENCE,
            text=True,
        )
    except subprocess.CalledProcessError as error:
        raise SystemExit(f"{error.output}{' '.join(command)} exited {error.returncode}.") from None
    except subprocess.TimeoutExpired:
        raise SystemExit(f"{' '.join(command)} did not finish.") from None
