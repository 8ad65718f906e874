"""Where the program starts: in a command, or in the window."""

import os
import sys


def main(arguments: list[str] | None = None) -> int:
    # Set before numpy loads. The lab's matrices are thin: more threads only slow the start, take
    # memory, and make the last digits depend on the number of cores.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"

    from chancelab.cli.dispatch import dispatch

    return dispatch(sys.argv[1:] if arguments is None else arguments)
