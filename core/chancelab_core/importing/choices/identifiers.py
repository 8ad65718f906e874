"""Which columns say who a row is about. However often they repeat, they are no guess at a feature.

Headings are known in English, Spanish, French and German, and are written here without accents.
"""

import re

import numpy as np

from chancelab_core.importing.cells.cell_text import words
from chancelab_core.importing.choices import outcomes, personal_names
from chancelab_core.importing.columns.fields import Field


def set_of(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PERSON = set_of("""
    student pupil learner candidate participant respondent patient person member user employee
    customer client passenger applicant alumno alumna estudiante candidato participante paciente
    persona usuario eleve etudiant etudiante apprenant candidat personne utilisateur schuler
    schueler schulerin studentin studierende teilnehmer kandidat benutzer athlete runner swimmer
    aluno aluna studente leerling
""")
_ANYONE = _PERSON | set_of("""
    child teacher tutor instructor lecturer marker parent guardian mother father player who author
    nino nina profesor profesora docente enfant professeur enseignant kindes lehrer lehrerin lehrkraft
""")
"""With those who may also be a count or a kind: two children, or a guardian who is an aunt."""
_NAME = set_of("name names nombre nombres nom noms namen nome nomi naam navn namn imie")
_PART_OF_NAME = set_of("""
    first last full given family middle second maiden preferred legal display screen christian
    sortable contact f l completo pila complet famille usage vor nach familien ruf voller
""")
_PLAIN_NAME = set_of("""
    surname surnames forename forenames nickname username apellido apellidos apodo prenom prenoms
    vorname nachname familienname benutzername cognome sobrenome voornaam achternaam
""")
_HANDLE = set_of("login initials pseudo")
_SERIAL = set_of("no nr num number n nummer numero code codigo kennung ref reference # id")
_REGISTER = set_of(
    "roll admission registration enrolment enrollment exam seat subject account lista"
)
_PLAIN_ID = set_of("""
    id uuid guid identifier identificador identifiant netid zip zipcode postcode ssn upn uln dni nif
    matricula matricule matrikel matrikelnr matrikelnummer
""")
_BIRTHDAY = set_of("dob birthday birthdate geburtsdatum geburtstag")
_BIRTH, _DAY = set_of("birth born nacimiento naissance"), set_of("date day fecha")
_CONTACT = set_of("email mail phone mobile tel telephone telefon telefono movil portable handy")
_FILLER = set_of("""
    what is your the of s and or a o e in de del la l d du et y tu su ton votre des der und dein ihr
""")
_STATUS = set_of("""
    yes no non not full part time new returning former current other none domestic home foreign
    international local graduate undergraduate postgraduate grad undergrad postgrad female male boy
    girl adult child inpatient outpatient active inactive regular guest basic premium normal dilated
""")
_FIRST_HALVES, _SECOND_HALVES = _ANYONE | _PART_OF_NAME | _REGISTER, _NAME | (_SERIAL - {"n"})
_SAYS_NOTHING = set_of("column col unnamed field var question q v x columna colonne spalte")
_FEW_KINDS = 4

_EMAIL = re.compile(r"[^@\s]@[^@\s]+\.\w")
_PHONE = re.compile(r"\D{0,2}(?:\d[-. ()/]{0,2}){7,15}")
_SERIAL_CODE = re.compile(r"[A-Za-z]{1,4}[-_]?\d{5,}[A-Za-z]?")


def identifies(field: Field) -> bool:
    """Whether its heading or its values show names, addresses or serial numbers."""
    if _says_yes_or_no(field):  # as a column called "student" or "has ID" may
        return False
    heading = {half for word in words(field.name) if not word.isdigit() for half in _halves(word)}
    if heading & _BIRTHDAY or (heading & _BIRTH and heading & _DAY):
        return True
    if levels := field.column.levels:
        return _is_named(heading, levels) or _is_personal(levels)
    return _is_numbered(heading, field)


def _says_yes_or_no(field: Field) -> bool:
    answers = [outcomes.yes_for(value) is not None for value, _ in field.counts[:4]]
    return len(answers) <= 3 and 2 * sum(answers) > len(answers)


def _halves(word: str) -> tuple[str, ...]:
    """The two words in the likes of firstname and Schülernummer, or else the word itself."""
    for second in _SECOND_HALVES:
        if word.endswith(second) and (first := word.removesuffix(second)) in _FIRST_HALVES:
            return first, second
    return (word,)


def _is_just(heading: set[str], needed: frozenset[str], allowed: frozenset[str] = _FILLER) -> bool:
    """Whether it has one of the needed words and nothing to change its sense, as "species name" has."""
    return bool(heading & needed) and not heading - needed - allowed - _FILLER


def _is_serial(heading: set[str]) -> bool:
    whose = _PERSON | _REGISTER
    return bool(heading & _PLAIN_ID or (heading & whose and _is_just(heading, _SERIAL, whose)))


def _is_named(heading: set[str], levels: tuple[str, ...]) -> bool:
    if heading & _PLAIN_NAME or _is_serial(heading):
        return True
    if _is_just(heading, _NAME | _HANDLE, _PART_OF_NAME | _ANYONE):
        return True
    if heading & _CONTACT and any(map(_PHONE.fullmatch, levels)):
        return True
    if heading <= _SAYS_NOTHING:
        return len(levels) > _FEW_KINDS and personal_names.are_written_like_names(levels)
    if not _is_just(heading, _ANYONE):
        return False
    # A column called "student" may also say what kind of student.
    kinds = 2 * sum(not _STATUS.isdisjoint(words(level)) for level in levels) >= len(levels)
    return not kinds and (len(levels) > _FEW_KINDS or bool(heading & _PERSON))


def _is_personal(levels: tuple[str, ...]) -> bool:
    addresses = sum("@" in level and bool(_EMAIL.search(level)) for level in levels)
    coded = all(map(_SERIAL_CODE.fullmatch, levels))
    return 2 * addresses >= len(levels) or coded or personal_names.are_names(levels)


def _is_numbered(heading: set[str], field: Field) -> bool:
    """A phone number is an identifier, but hours on the phone are a measurement."""
    values = field.column.values[:1000]
    known = values[~np.isnan(values)]
    if (known % 1).any():
        return False
    if _is_serial(heading):
        return True
    if _is_just(heading, _PERSON | {"subject"}):
        return not 1 <= len(field.counts) <= 2  # two numbers are more likely codes for yes and no
    long = bool(field.problem or (known > 99_999).all())
    return long and bool(heading & (_CONTACT | _PLAIN_NAME | _HANDLE))
