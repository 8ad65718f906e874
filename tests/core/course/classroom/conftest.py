import json

import pytest

import invented_class
from chancelab.cli.dispatch import dispatch
from chancelab_core.course.classroom import marking
from chancelab_core.course.classroom.collecting import class_list
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass


@pytest.fixture(scope="session")
def group(tmp_path_factory):
    return invented_class.invent(tmp_path_factory.mktemp("class"))


@pytest.fixture
def mark(group, tmp_path):
    """Marks some files, zipped, beside a class list that is given as text."""

    def marked(files, names=None, work=None, assignment=None):
        (path := tmp_path / "in.zip").write_bytes(invented_class.zipped(files))
        (listed := tmp_path / "list.csv").write_bytes((names or "").encode())
        book = marking.mark_folder(assignment or group.assignment, path)
        return MarkedClass.of(book, names and class_list.read(listed), work)

    return marked


@pytest.fixture
def command(group, tmp_path, capsys):
    (given_out := tmp_path / "week1.chancelab").write_bytes(group.given_out.read_bytes())

    def run(*arguments, status=0):
        assert dispatch(["mark", str(given_out), *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out)

    return run
