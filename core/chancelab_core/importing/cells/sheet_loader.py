"""The process in which calamine loads a sheet. `workbook` starts it, and reads its messages.

calamine cannot be interrupted, fills a rectangle out to the farthest cell, and aborts if it cannot.
A process of its own can be killed, and gives all its memory back.

This file is run as a script, without the rest of the lab. A bundle runs it at every start, ahead of
everything else, so it imports late whatever is slow.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

FLAG = "--load-sheet"
# Each message is one of these kinds, with a value.
BUSY, SHEETS, LOADED, ROWS, END, PASSWORD, TOO_LARGE, DAMAGED = range(8)

Send = Callable[[int, object], None]

_PULSE = 0.005
_BLOCK_CELLS = 12_000


def serve() -> None:
    """Take a path and a ceiling, name the sheets, take those to try, and send the best one's rows."""
    import pickle

    # A windowed program has no sys.stdin or sys.stdout, though it has the pipes.
    with open(0, "rb", closefd=False) as requests, open(1, "wb", closefd=False) as replies:

        def send(kind: int, value: object) -> None:
            try:
                pickle.dump((kind, value), replies)
                replies.flush()
            except OSError:  # the window has closed the pipe, so stop at once
                os._exit(1)

        from python_calamine import PasswordError

        try:
            path, ceiling = pickle.load(requests)
            with _watched(ceiling, send):
                book = _open(path)
            send(SHEETS, _sheets(book))
            choices = pickle.load(requests)
            with _watched(ceiling, send):
                sheet = _best(book, choices)
            send(LOADED, (sheet.name, sheet.height, sheet.end))
            for block in _blocks(sheet):
                send(ROWS, block)
            send(END, None)
        except PasswordError:
            send(PASSWORD, None)
        except BaseException as error:  # a panic in calamine is not an `Exception`
            # Its own limit on cells has no class of error to tell it by.
            send(TOO_LARGE if "Cell limit exceeded" in str(error) else DAMAGED, None)


def _open(path: str) -> "CalamineWorkbook":
    """Only `from_path` tells of a password, and only `from_filelike` sees past a wrong suffix."""
    from python_calamine import CalamineWorkbook, PasswordError

    try:
        return CalamineWorkbook.from_path(path)
    except PasswordError:
        raise
    except Exception:
        with open(path, "rb") as file:  # noqa: PTH123
            return CalamineWorkbook.from_filelike(file)


def _sheets(book: "CalamineWorkbook") -> dict[str, bool]:
    """Each worksheet's name, and whether it is visible."""
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    return {
        sheet.name: sheet.visible == SheetVisibleEnum.Visible
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    }


def _best(book: "CalamineWorkbook", choices: list[str]) -> "CalamineSheet":
    """The first sheet that is large enough for a table, or else the longest."""
    loaded = []
    for name in choices:
        loaded.append(book.get_sheet_by_name(name, load_merged_cells=False))
        if loaded[-1].height >= 8 and loaded[-1].width >= 2:
            break
    return max(loaded, key=lambda sheet: (sheet.width >= 2, sheet.height))


def _blocks(sheet: "CalamineSheet") -> Iterator[list[tuple[int, list[str]]]]:
    """Numbered rows of text. A block of empty rows is still sent, as a sign of life."""
    if sheet.end is None:
        return
    block, size = [], max(1, _BLOCK_CELLS // sheet.width)
    for line, values in enumerate(sheet.iter_rows(), 1):
        if values.count("") < len(values):
            block.append((line, list(map(_text, values))))
        if line % size == 0:
            yield block
            block = []
    yield block


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    return str(value).replace("\0", "")


@contextmanager
def _watched(ceiling: int, send: Send) -> Iterator[None]:
    """End the process if it grows by more than the ceiling, or if nobody is listening any more.

    A limit set by the system would not do: macOS has none, and the others count memory that is
    reserved and never used.
    """
    import threading

    done, most = threading.Event(), _memory() + ceiling

    def watch() -> None:
        while not done.wait(_PULSE):
            if _memory() > most:
                os._exit(1)
            send(BUSY, None)

    send(BUSY, None)
    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def _memory() -> int:
    """The bytes that this process holds, or the most that it has held."""
    if sys.platform == "win32":
        import ctypes

        # PROCESS_MEMORY_COUNTERS is nine 64-bit words, and the second is the peak working set.
        counters, this_process = (ctypes.c_uint64 * 9)(), ctypes.c_void_p(-1)
        measure = ctypes.windll.kernel32.K32GetProcessMemoryInfo
        measure(this_process, counters, ctypes.sizeof(counters))
        return int(counters[1])
    import resource

    if sys.platform == "linux":  # there, getrusage's peak includes the parent process's
        with open("/proc/self/statm", "rb") as file:  # noqa: PTH123
            return int(file.read().split()[1]) * resource.getpagesize()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


if __name__ == "__main__" and sys.argv[1:] == [FLAG]:
    try:
        if sys.platform != "win32":
            import resource

            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a dump would hold the user's rows
        serve()
    finally:
        os._exit(0)  # a windowed bundle would show any exception in a box, and wait
