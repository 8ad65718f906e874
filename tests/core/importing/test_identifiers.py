"""Names and identifiers are never guessed as features, and real features are not taken for them."""

import pytest

from chancelab_core.importing.choices import plan
from chancelab_core.importing.counting_tables import to_table
from chancelab_core.importing.origin import read_text

RARE = "Tuva|Oisín|Zdeněk"
"""Names that are in no list."""


def table(heading, values):
    cells = values.split("|")
    rows = (
        f"{cells[i % len(cells)]}\t{i * 7 % 11}.5\t{'yes' if i % 5 else 'no'}" for i in range(90)
    )
    return read_text("\n".join([f"{heading}\thours\tpassed"] * bool(heading) + list(rows)))


def is_used(source):
    name = source.names[0]
    used = name in plan.guess(source).features
    assert (name in to_table(source).names) == used
    return used


@pytest.mark.parametrize(
    "heading",
    [
        *("name", "Surname", "First name", "lastname", "FullName", "Pupil", "student", "Username"),
        *(
            "Student's name",
            "What is your name?",
            "Name of child",
            "user_name",
            "Login",
            "Student ID",
        ),
        *("Nombre", "Apellidos", "Nombre y apellidos", "Alumno/a", "Nombre del alumno", "Usuario"),
        *("Nom", "Prénom", "Nom de famille", "Élève", "Nom de l’élève", "Étudiant(e)"),
        *("Athlete", "Nome", "Naam", "Date of birth", "DOB"),
        *("Vorname", "Nachname", "Schüler*in", "Schülername", "Name, Vorname", "Benutzername"),
    ],
)
def test_a_heading_tells_of_names(heading):
    assert not is_used(table(heading, RARE))


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "student number",
            "Pupil No.",
            "student",
            "StudentID",
            "userid",
            "Candidate #",
            "Roll no",
        ),
        *(
            "Nº de alumno",
            "DNI",
            "N° étudiant",
            "Numéro d'élève",
            "Matrikelnummer",
            "Schülernummer",
        ),
    ],
)
def test_a_heading_tells_of_serial_numbers(heading):
    assert not is_used(table(heading, "1041|1187|2210"))


@pytest.mark.parametrize("heading", ["", "Q1"])
@pytest.mark.parametrize(
    "values",
    [
        "Ann Lee|Bob Khan|Tuva Lind",
        "Lee, Ann|Okafor, Chidi",
        "María|José|Iker|Nerea",
        "MÜLLER|SCHMIDT|KRAUSE",
        "Mr Quill|Ms Abara",
        "tuva@example.org|oisin@example.org",
        "Tuva Lind|Oisín Daly|Zdeněk Král|Ama Osei|Eero Aho",
        "ann.lee|bob.khan",
        "s1234567|s7654321",
        "20090314|20081102|20090730",
        "40011|40012|40013|40015|40016|40017|40018|40020|40021",
    ],
)
def test_values_tell_of_people_whatever_the_heading(heading, values):
    assert not is_used(table(heading, values))


@pytest.mark.parametrize(
    ("heading", "values"),
    [("name", "Tuva"), ("Q1", "Ann Lee"), ("id", "17|23"), ("Phone", "555-010-0123|555-010-0456")],
)
def test_even_one_or_two_people_are_left_out(heading, values):
    assert not is_used(table(heading, values))


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("student", "Yes|No"),
        ("student", "0|1"),
        ("Estudiante", "sí|no"),
        ("student", "full-time|part-time"),
        ("student type", "day|boarding"),
        ("student age", "11|12|13"),
        ("has ID", "yes|no|no|maybe"),
        ("species name", "Adelie|Gentoo|Chinstrap"),
        ("Nom de la commune", "Lyon|Nantes"),
        ("year", "2011|2012|2013|2014|2015|2016|2017|2018|2019"),
        ("birth weight", "2900|3100|3450"),
        ("name length", "3|4|7"),
        ("number of students", "21|25|30"),
        ("Número de alumnos", "21|25|30"),
        ("nombre", "1|2|5"),
        ("Nombre d'élèves", "21|25|30"),
        ("email", "0|2|5"),
        ("phone", "Android|iPhone"),
        ("subject", "Maths|English|Art|Music|History"),
        ("guardian", "mother|father|other"),
        ("kind", "a|b|c|d|e"),
        ("title", "Mr|Mrs|Miss"),
        ("month", "April|May|June"),
        ("city", "San Jose|Santa Clara|Sydney|Florence"),
        ("school", "St Mary|Thomas Hardy School"),
        ("course", "MATH1001|STAT2002"),
    ],
)
def test_a_real_feature_is_kept(heading, values):
    assert is_used(table(heading, values))


def test_a_name_that_is_asked_for_is_used():
    source = table("name", RARE)
    assert plan.guess(source, features=["name"]).features == ("name",)


def test_the_first_pupil_of_a_table_without_a_header_is_not_taken_for_one():
    rows = [f"{['Bob Khan', 'Cy Ng'][i % 2]},{i}.5,{'yes' if i % 3 else 'no'}" for i in range(20)]
    source = read_text("\n".join(["Ann Lee,3.5,yes", *rows]))
    assert (len(source), source.names[0]) == (21, "Column 1")
