"""Who sent a file, going by the name that Moodle or Canvas gave it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

Platform = Literal["moodle", "canvas"]

_FEW_FILES = 5
_MOODLE = re.compile(r"(.{0,200}?)_([0-9]{1,18})_assignsubmission_[a-z]+(?=_|$)")
_CANVAS = re.compile(
    r"(\D{0,200}?|[^\s_]{1,200})(_LATE|_late)?_([1-9][0-9]{0,17})_([1-9][0-9]{0,17})(?=_)"
)


@dataclass(frozen=True)
class Sender:
    platform: Platform
    id: str
    name: str
    """As the platform wrote it. Empty under anonymous marking."""
    address: str
    """A file whose name starts with this goes back to the same student."""
    upload: int = 0
    """Canvas's number for the file, which is higher for one sent later."""
    late: bool = False

    @property
    def key(self) -> str:
        return f"{self.platform}:{self.id}"


def senders_of(trails: Sequence[tuple[str, ...]]) -> list[Sender | None]:
    """For each file of one download. A name that only looks like a platform's is not believed."""
    found = [_from_moodle(trail) or _from_canvas(trail) for trail in trails]
    # Canvas gives no two files one number, and its download is not one student's many files.
    canvas = {one for one in found if one and one[0].platform == "canvas"}
    uploads, users = Counter(s.upload for s, _ in canvas), Counter(s.id for s, _ in canvas)
    most = max(_FEW_FILES, len(canvas) / 2)
    false = {one for one in canvas if uploads[one[0].upload] > 1 or users[one[0].id] > most}
    senders = [one[0] if one and one not in false else None for one in found]
    # Under anonymous marking everyone has one name: “Participant”, in the site's language.
    named = {one.name for one in senders if one and one.platform == "moodle"}
    if len(named) == 1 and len(named.pop().split()) == 1:
        return [one and replace(one, name="") for one in senders]
    return senders


def moodle_address(name: str, participant: str) -> str:
    """Moodle finds the participant's number after the first underscore."""
    return f"{name.replace('_', ' ')}_{participant}_assignsubmission_file_"


def _from_moodle(trail: tuple[str, ...]) -> tuple[Sender, str] | None:
    for part in "/".join(trail).split("/"):
        if match := _MOODLE.match(part):
            name, participant = match.groups()
            is_folder = part.removesuffix("_") == match[0]
            address = f"{part}/" if is_folder else moodle_address(name, participant)
            return Sender("moodle", participant, name, address), part
    return None


def _from_canvas(trail: tuple[str, ...]) -> tuple[Sender, str] | None:
    for part in (path.rpartition("/")[2] for path in trail):
        if match := _CANVAS.match(part):
            name, late, user, upload = match.groups()
            return Sender("canvas", user, name, f"{match[0]}_", int(upload), bool(late)), part
    return None
