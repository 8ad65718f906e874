"""Marks that a release wrote, beside today's, which may have more columns."""

import csv


def have_same_marks(new, released):
    def columns(path):
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(zip(*csv.reader(file), strict=True))

    old = columns(released)
    headings = {column[0] for column in old}
    return [column for column in columns(new) if column[0] in headings] == old
