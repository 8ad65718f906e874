"""Where the tests' own files lie."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
