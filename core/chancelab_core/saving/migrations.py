"""Older formats are brought up to date as plain JSON, one member at a time, before any decoding.

A migration must not import the lab's present defaults or types: they will change, and it must not.
What format 1 left unsaid is frozen in the resource `formats/1.json`.
"""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn
from zlib import crc32

import chancelab_resources
from chancelab_core.support.codec import Misfit


def migrate(member: str, content: Any, version: int, present: int) -> Any:
    for older in range(version, present):
        content = _FROM[older][member](content)
    return content


class _Object(dict[str, Any]):
    """A JSON object that blames the file, not the lab, for a missing field."""

    def __init__(self, content: Any) -> None:
        super().__init__(_expect(dict, content))

    def __missing__(self, name: str) -> NoReturn:
        raise Misfit(f"“{name}” is missing.")

    def take(self, name: str) -> Any:
        value = self[name]
        del self[name]
        return value


def _expect(kind: type, content: Any) -> Any:
    if type(content) is not kind:
        raise Misfit("this is not laid out as its format says.")
    return content


# From format 1

_LETTERS = "ABCDEF"
_SETS = ("training", "validation", "sealed")
_SPLIT_NOTE = re.compile(
    r"With fewer than \d+ rows|“.*” is constant in the training rows|In “.*”, no training row has"
)


@cache
def _frozen() -> dict[str, Any]:
    facts: dict[str, Any] = json.loads(chancelab_resources.path("formats/1.json").read_bytes())
    return facts


def _data(content: Any) -> dict[str, Any]:
    data = _Object(content)
    notes = [_expect(str, note) for note in _expect(list, data["notes"])]
    credit = notes[:2] if len(notes) > 1 and "doi:10." in notes[1] else []  # of a sample
    truth = data["truth"]
    if truth is not None:
        keys = {one["title"]: key for key, one in _frozen()["basis"]["scenarios"].items()}
        truth = {"key": keys.get(_expect(str, _Object(truth)["title"]), ""), **truth}
        truth |= {"lean": 0.0, "product": 0.0}
    return {
        **data,
        "truth": truth,
        "features": [
            {**_Object(one), "reference": None} for one in _expect(list, data["features"])
        ],
        "filled": [],
        "counts": "",
        "group": None,
        **{name: {**_Object(data[name]), "groups": None} for name in _SETS},
        "unedited": None,
        "notes": [note for note in notes[len(credit) :] if not _SPLIT_NOTE.match(note)],
        "split_notes": [note for note in notes if _SPLIT_NOTE.match(note)],
        "credit": credit,
    }


def _model(data: dict[str, Any], steps: Any, rates: Any = None, earlier: Any = 0) -> dict[str, Any]:
    if data.get("predictions") is True:  # its weights were all 0, and never used
        return {"kind": "imported"}
    history = {"steps": steps, "rates": [] if rates is None else rates}
    return {"kind": "logistic", "history": history, "earlier_updates": earlier, "fitted": False}


def _settings(content: Any) -> Any:
    return _frozen()["basis"]["settings"] | _expect(dict, content)


def _experiment(content: Any) -> dict[str, Any]:
    old = _Object(content)
    data, history, practice = _data(old["data"]), _Object(old["history"]), _Object(old["practice"])
    pinned = old["pinned"]
    if pinned is not None:
        origin = _expect(str, _Object(pinned)["origin"])
        found = re.search(r"([\d,]{1,5}) updates$", origin)
        updates = int("0" + found[1].replace(",", "")) if found else 0
        pinned = {
            "model": _model(data, [_Object(pinned)["model"]], None, updates),
            "origin": origin,
            "data": None,
        }
    return {
        "data": data,
        "model": _model(data, history["models"], _expect(list, history["rates"])),
        "settings": _settings(old["settings"]),
        "examples": {
            example: {name: practice.get(name, value) for name, value in defaults.items()}
            for example, defaults in _frozen()["basis"]["examples"].items()
        },
        "kept": [] if pinned is None else [pinned],
        "parked": [],
    }


def _moments(content: Any) -> list[dict[str, Any]]:
    moments = []
    for old in map(_Object, _expect(list, content)):
        data, updates = _data(old["data"]), old.take("updates")
        model, settings = _model(data, [old["model"]], None, updates), _settings(old["settings"])
        moments.append({**old, "data": data, "model": model, "settings": settings})
    return moments


def _shelf(content: Any) -> dict[str, Any]:
    return {key: _experiment(one) for key, one in _Object(content).items()}


def _record(content: Any) -> dict[str, Any]:
    """In an assignment, a step's number and a choice's letter become their ids.

    The lab's own lessons have other steps now, so answers to those keep their questions with them.
    """
    record, openings = _Object(content), {}
    for sample, one in _Object(record["openings"]).items():
        old = _Object(one)
        updates = old.take("updates")
        test = f"{sample} in {old['lesson']}" if old["lesson"] else sample
        model = _model({}, [old["model"]], None, updates)
        openings[test] = {**old, "model": model, "shown_before": False}
    answers = {
        name: {**_Object(one), "draft": "", "seen": False, "practised": 0}
        for name, one in _Object(record["answers"]).items()
    }
    places = {key: str(_expect(int, one) + 1) for key, one in _Object(record["places"]).items()}
    earlier = [] if record["assignment"] else [_earlier(*one) for one in answers.items()]
    if not record["assignment"]:
        answers, places = {}, {}
    progress = {"answers": answers, "places": places, "earlier": earlier}
    added = {"tables": [], "practice": {"seed": None, "skills": {}}}
    return {**record, **progress, **added, "openings": openings}


def _earlier(name: str, answer: dict[str, Any]) -> dict[str, Any]:
    key, _, number = name.rpartition("/")
    lesson = _frozen()["lessons"].get(key, {"title": key, "steps": []})
    steps = {str(place): step for place, step in enumerate(lesson["steps"], 1)}
    step = steps.get(number, {"question": name, "written": False, "choices": []})
    texts = dict(zip(_LETTERS, step["choices"], strict=False))
    given = {
        which: texts.get(str(answer.get(which)), answer.get(which)) for which in ("first", "latest")
    }
    asked = {"lesson": lesson["title"], "question": step["question"], "written": step["written"]}
    return {**asked, "answer": answer | given}


def _assignment(content: Any) -> dict[str, Any] | None:
    if content is None:
        return None
    old = _Object(content)
    lessons = {key: _lesson(one) for key, one in _Object(old["lessons"]).items()}
    prompts = dict.fromkeys(("changed", "unchanged", "bin", "limitation"), "")
    added = {"basis": _frozen()["basis"], "prompts": prompts, "practice": []}
    return {**old, "data": _data(old["data"]), "lessons": lessons, **added}


def _lesson(content: Any) -> dict[str, Any]:
    """It was saved as its lesson file gave it, so what that left out is filled in."""
    lesson = _filled("lesson", content)
    steps = [_filled("step", one) for one in _expect(list, lesson["steps"])]
    for number, step in enumerate(steps, 1):
        step["id"] = str(number)
        for name, kind in (("slips", "slip"), ("until", "bound"), ("choices", "choice")):
            step[name] = [dict(_filled(kind, one)) for one in _expect(list, step[name])]
        for letter, choice in zip(_LETTERS, step["choices"], strict=False):
            choice["id"] = letter
    title = _expect(str, lesson["title"]).encode(errors="replace")
    draw = crc32(title) % 900_000 if any(step["event"] == "seal" for step in steps) else None
    return {**lesson, "steps": list(map(dict, steps)), "draw": draw}


def _filled(kind: str, content: Any) -> _Object:
    return _Object(_frozen()["omitted"][kind] | _expect(dict, content))


_FROM: dict[int, dict[str, Callable[[Any], Any]]] = {
    1: {
        "experiment": _experiment,
        "record": _record,
        "moments": _moments,
        "shelf": _shelf,
        "assignment": _assignment,
    },
}
