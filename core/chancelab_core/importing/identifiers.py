"""Which columns say who a row is about. However often they repeat, they are no guess at a feature.

Headings are known in English, Spanish, French and German, and written here without accents.
"""

import re

import numpy as np

from chancelab_core.importing import outcomes, personal_names
from chancelab_core.importing.cells import words
from chancelab_core.importing.fields import Field


def _any_of(text: str) -> str:
    return f"(?:{'|'.join(text.split())})"


_PERSON = _any_of("""
    student pupil learner candidate participant respondent patient person member user employee
    customer client passenger applicant alumn[oa] estudiante candidat[oa]? participante paciente
    persona usuari[oa] eleve etudiante? apprenante? personne utilisateur schuler(?:in)?
    schueler(?:in)? studentin studierende[rn]? teilnehmer(?:in)? kandidat(?:in)? benutzer
""")
_OTHER_PERSON = _any_of("""
    child kid teacher tutor instructor lecturer marker parent guardian mother father player who
    author owner contact nin[oa] profesora? docente enfant professeur enseignante? kindes
    lehrer(?:in)? lehrkraft
""")
_NAME = _any_of("names? nombres? noms? namen")
_WHOSE = _any_of("""
    first last full given family middle second sur fore nick maiden preferred legal display screen
    christian sortable f l completo pila complet famille usage vor nach familien ruf voller
""")
_SERIAL = _any_of("no nr num number n nummer numero code codigo kennung ref reference # id")
_REGISTER = _any_of("roll admission registration enroll?ment exam seat subject account lista")
_FILLER = _any_of(r"""
    what is your the of s and or a o e in de del la l d du et y tu su ton votre des der und dein ihr
    \d+
""")


def _heading(*needed: str, allowed: str = "") -> re.Pattern[str]:
    """A heading with each needed word and no others but those allowed. Each word ends in a space.

    Two words may also be joined, as in firstname or Schülernummer.
    """
    word = f"(?:{'|'.join(filter(None, [*needed, allowed]))})"
    present = "".join(rf"(?=(?:.* )?{word}?{one}{word}? )" for one in needed)
    return re.compile(rf"{present}(?>(?:{word}{{1,2}}|{_FILLER}) )+$")


_A_NAME = _heading(_NAME, allowed=f"{_WHOSE}|{_PERSON}|{_OTHER_PERSON}")
_A_NUMBER = _heading(_SERIAL, f"(?:{_PERSON}|{_REGISTER})")
_A_PERSON = _heading(_PERSON)
_ANYONE = _heading(f"(?:{_PERSON}|{_OTHER_PERSON})")
_NAME_WORD = re.compile(
    _any_of("""
        surnames? forenames? nickname username apellidos? apodo prenoms?
        vornamen? nachnamen? familienname benutzername
    """)
)
_ID_WORD = re.compile(
    _any_of("""
        id uuid guid identifier identificador identifiant zip zipcode postcode ssn upn uln dni nif
        matricula matricule matrikel matrikelnr matrikelnummer (?:user|net|student|pupil)id
    """)
)
_CONTACT_WORD = re.compile("e?mail|correo|courriel|phone|mobile|tel|tele(?:phone|fono?)|movil")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_PHONE = re.compile(r"\D{0,2}(?:\d[-. ()/]{0,2}){7,15}")
_SERIAL_CODE = re.compile(r"[A-Za-z]{1,4}[-_]?\d{5,}[A-Za-z]?")
_STATUS = re.compile(
    _any_of("""
        yes no non not full part time new returning former current other none domestic home
        international foreign local (?:under|post)?grad(?:uate)? (?:fe)?male boy girl adult child
        (?:in|out)patient (?:in)?active regular guest basic premium gold silver normal dilated
    """)
)
_FEW_KINDS = 4


def identifies(field: Field) -> bool:
    """Whether its heading or its values show names, addresses or serial numbers."""
    values = [value for value, _ in field.counts]
    if 1 <= len(values) <= 3 and sum(outcomes.yes_for(v) is not None for v in values) * 2 > len(
        values
    ):
        return False  # "student" or "has ID", answered with yes or no
    heading = words(field.name)
    joined = "".join(f"{word} " for word in heading)
    if field.column.levels:
        return _is_named(heading, joined, field.column.levels) or _is_personal(field.column.levels)
    return _is_numbered(heading, joined, field)


def _is_named(heading: list[str], joined: str, levels: tuple[str, ...]) -> bool:
    if _has(heading, _NAME_WORD) or _has(heading, _ID_WORD):
        return True
    if heading in (["login"], ["initials"], ["pseudo"]):
        return True
    if _A_NAME.match(joined) or _A_NUMBER.match(joined):
        return True
    if _has(heading, _CONTACT_WORD) and any(map(_PHONE.fullmatch, levels)):
        return True
    if not _ANYONE.match(joined):
        return False
    # A column called "student" may also say what kind of student.
    if any(_has(words(level), _STATUS) for level in levels):
        return False
    return len(levels) > _FEW_KINDS or bool(_A_PERSON.match(joined))


def _is_personal(levels: tuple[str, ...]) -> bool:
    addresses = sum(bool("@" in level and _EMAIL.search(level[:200])) for level in levels)
    coded = all(map(_SERIAL_CODE.fullmatch, levels))
    return 2 * addresses >= len(levels) or coded or personal_names.are_names(levels)


def _is_numbered(heading: list[str], joined: str, field: Field) -> bool:
    """A phone number is an identifier, but hours on the phone are a measurement."""
    values = field.column.values[:1000]
    known = values[~np.isnan(values)]
    if (known % 1).any():
        return False
    if _has(heading, _ID_WORD) or _A_NUMBER.match(joined):
        return True
    if _A_PERSON.match(joined) or heading == ["subject"]:
        return not 1 <= len(field.counts) <= 2  # two numbers are more likely codes for yes and no
    long = bool(field.problem or (known > 99_999).all())
    return long and (_has(heading, _CONTACT_WORD) or _has(heading, _NAME_WORD))


def _has(heading: list[str], word: re.Pattern[str]) -> bool:
    return any(map(word.fullmatch, heading))
