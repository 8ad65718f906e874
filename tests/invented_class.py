"""A class of eighty, some of them careless, as Moodle and Canvas would give it to their teacher."""

import csv
import io
import tomllib
import unicodedata
import zipfile
from dataclasses import dataclass, field, replace
from itertools import product
from pathlib import Path

from chancelab_core.course.classroom import assigning, enrolling
from chancelab_core.data import synthetic
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import Answer
from chancelab_core.saving import chancelab_file

TITLE = "Week 1"
LESSON = tomllib.loads("""
title = "Counting"

[[steps]]
id = "ones"
title = "Count the ones"
page = "decide"
ask = "How many validation rows have label 1?"
key = "positives"
places = 0
slips = [{ key = "validation_rows", say = "That is all of the rows." }]
working = "There are {positives} triangles."

[[steps]]
id = "even"
title = "Break even"
page = "decide"
start = { cost_fp = 1, cost_fn = 3 }
ask = "At what chance does acting break even?"
key = "break_even"
skill = "break_even"
slips = [{ value = "0.75", say = "The costs are the other way round." }]
working = "1 / (1 + 3) = {break_even}"

[[steps]]
id = "moves"
title = "What moves"
page = "decide"
ask = "What does the threshold change?"
choices = [
    { id = "decisions", text = "The decisions", right = true },
    { id = "weights", text = "The weights", say = "Only training moves those." },
]

[[steps]]
id = "why"
title = "In your words"
page = "decide"
ask = "Why is a chance not a decision?"
written = true
""")
GIVEN = ["Ada", "José", "Zoë", "Łukasz", "Mei", "Omar", "Søren", "Anne-Marie", "Priya", "Tom"]
FAMILY = ["Lovelace", "García Ruiz", "O’Neil", "Müller", "Nguyen", "Okafor", "Sato", "van Dijk"]
HABITS = (
    *("renamed", "reversed", "own zip", "nickname", "late", "blank", "essay", "absent"),
    *("two files", "copied", "copy", "peeked", "careful", "careful"),
)
"""Of the first students. "copy" is the file of "copied" with its name edited."""


@dataclass
class Pupil:
    number: int
    given: str
    family: str
    habit: str
    files: dict[str, bytes] = field(default_factory=dict)
    score: int | None = None
    """Out of the 3 marked questions. None if they sent no hand-in."""

    @property
    def name(self):
        return f"{self.given} {self.family}"

    @property
    def writing(self):
        return f"A chance says how likely it is. A decision also needs costs, says number {self.number}."

    @property
    def moodle_id(self):
        return 5000 + self.number

    @property
    def canvas_id(self):
        return 70_000 + self.number


@dataclass
class InventedClass:
    folder: Path
    given_out: Path
    assignment: Assignment
    pupils: list[Pupil]

    def who(self, habit):
        return next(pupil for pupil in self.pupils if pupil.habit == habit)

    def ones(self, name):
        """The first key, counted from the student's rows."""
        return int(enrolling.rows_for(self.assignment, name).validation.labels.sum())

    def hand_in(self, name, writing="", *, renamed=None, **answers):
        """With every answer right but those given, by their steps' ids. None leaves one out."""
        given = {"ones": str(self.ones(name)), "even": "1/4", "moves": "decisions"} | answers
        saved = {
            f"counting/{step}": one if isinstance(one, Answer) else Answer(one, one)
            for step, one in given.items()
            if one is not None
        }
        saved["counting/why"] = Answer(latest=writing)
        document = enrolling.enrol(self.assignment, name)
        document = document.with_record(answers=saved, student=renamed or name)
        chancelab_file.save(document, path := self.folder / "scratch.chancelab")
        content = path.read_bytes()
        path.unlink()
        return content

    def moodle_zip(self, path, *, folders=True, anonymous=False):
        files = {}
        for p in self.pupils:
            start = f"{'Participant' if anonymous else p.name}_{p.moodle_id}_assignsubmission_file"
            files |= {f"{start}{'/' if folders else '_'}{n}": c for n, c in p.files.items()}
        path.write_bytes(zipped(files))
        return path

    def canvas_zip(self, path):
        files = {}
        for p in self.pupils:
            name = "".join(filter(str.isalpha, (p.family + p.given).lower()))
            name += "_LATE" * (p.habit == "late")
            for file, content in p.files.items():
                files[f"{name}_{p.canvas_id}_{900_000 + len(files)}_{file}"] = content
        path.write_bytes(zipped(files))
        return path

    def moodle_worksheet(self, path, *, german=False):
        head = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed"
        head += ",Last modified (submission),Last modified (grade),Feedback comments"
        who, status, most, yes = "Participant ", "Submitted for grading", "20.00", "Yes"
        if german:
            head = (
                "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,Bewertung kann"
            )
            head += (
                " geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback"
            )
            who, status, most, yes = "Teilnehmer/in", "Zur Bewertung abgegeben", "20,00", "Ja"
        rest = [status, "", most, yes, "Monday, 4 May, 9:00", "-", ""]
        rows = [[f"{who}{p.moodle_id}", p.name, _address(p), *rest] for p in self.pupils]
        return written(path, [head.split(","), *rows], "utf-8-sig")

    def moodle_export(self, path):
        head = ["First name", "Last name", "ID number", "Institution", "Email address"]
        head += [f"Assignment: {TITLE} (Real)", "Last downloaded from this course"]
        rows = [
            [p.given, p.family, f"S{p.number:05}", "", _address(p), "-", "1798900000"]
            for p in self.pupils
        ]
        return written(path, [head, *rows])

    def canvas_gradebook(self, path, column=f"{TITLE} (4711)"):
        head = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Quiz (12)", column]
        rows = [
            [f"{p.family}, {p.given}", p.canvas_id, f"S{p.number:05}", _address(p), "A", "7.50"]
            for p in self.pupils
        ]
        rows.append(["Student, Test", 99, "", "9f3c", "A", ""])
        return written(
            path,
            [
                [*head, "Current Score"],
                ["", "", "", "", "", "Manual Posting", "", ""],
                ["    Points Possible", "", "", "", "", "10.00", "20.00", "(read only)"],
                *([*row, "", "75.00"] for row in rows),
            ],
        )


def invent(folder):
    made = assigning.make(synthetic.synthetic(), {"counting": LESSON}, TITLE)
    made = replace(made, assignment=replace(made.assignment, id="0123456789abcdef"))
    chancelab_file.save(made, given_out := folder / "week1.chancelab")
    pupils = [
        Pupil(n, given, family, HABITS[n] if n < len(HABITS) else "")
        for n, (family, given) in enumerate(product(FAMILY, GIVEN))
    ]
    group = InventedClass(folder, given_out, made.assignment, pupils)
    for pupil in pupils:
        pupil.files, pupil.score = _work_of(group, pupil)
    return group


def _work_of(group, pupil):
    name, file = pupil.name, f"{TITLE}.chancelab"

    def work(typed=name, **answers):
        return group.hand_in(typed, pupil.writing, **answers)

    match pupil.habit:
        case "renamed":
            return {"homework.pdf": work()}, 3
        case "reversed":
            plain = unicodedata.normalize("NFKD", f"{pupil.family}, {pupil.given}")
            return {file: work(plain.encode("ascii", "ignore").decode().upper())}, 3
        case "own zip":
            return {"work.zip": zipped({f"work/{file}": work(), "__MACOSX/._work": b"x"})}, 3
        case "nickname":
            return {file: work("Luke Lovelace")}, 3
        case "blank":
            return {file: group.given_out.read_bytes()}, None
        case "essay":
            return {"essay.docx": zipped({"[Content_Types].xml": b"", "word/a.xml": b""})}, None
        case "absent":
            return {}, None
        case "two files":
            return {file: work(), f"{TITLE}-1.chancelab": work(even=None, moves=None)}, 3
        case "copy":
            first = group.who("copied")
            content = group.hand_in(first.name, first.writing, renamed=name)
            return {file: content}, 2 + (group.ones(name) == group.ones(first.name))
        case "peeked":
            even, moves = Answer("0.25", hints=2), Answer("decisions", seen=True)
            return {file: work(even=even, moves=moves)}, 1
        case "":
            slips = {"ones": ("64", 5), "even": ("0.75", 3), "moves": ("weights", 2)}
            wrong = {step: text for step, (text, n) in slips.items() if pupil.number % n == 0}
            return {file: work(**wrong)}, 3 - len(wrong)
    return {file: work()}, 3


def _address(pupil):
    return f"s{pupil.number}@school.example"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def written(path, rows, encoding="utf-8", **form):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **form).writerows(rows)
    return path
