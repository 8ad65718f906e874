"""The lab's own folder holds nobody's words, whichever page or release they were typed in."""

import zipfile

from chancelab_core.document.document import Document
from chancelab_core.experiment.bayes_stories import Stories
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file, overwriting, spare_copy
from data_files import DATA

OLD = DATA / "formats" / "1" / "mid-lesson.chancelab"


def spared(document, tmp_path):
    spare_copy.save(document, {}, path := tmp_path / "spare")
    with zipfile.ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_the_names_in_a_story_of_ones_own_are_left_out(tmp_path):
    document = Document(Experiment.start().set(Stories.own_first.to("Ada is cross")))
    assert spare_copy.leaves_out(document, {}) and b"Ada" not in spared(document, tmp_path)


def test_words_written_in_earlier_lessons_are_left_out_and_are_not_saved_over(tmp_path):
    document = chancelab_file.load(OLD)
    assert spare_copy.leaves_out(document, {}) and b"umbrella" not in spared(document, tmp_path)
    assert overwriting.work_in(document, Document(Experiment.start())) == ["2 lesson answers"]
