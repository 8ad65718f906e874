import os
import tomllib

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

import pytest
from hypothesis import HealthCheck, settings

from chancelab_core.support.translation import Phrase
from data_files import DATA

settings.register_profile(
    "quick",
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture
def released_lessons(monkeypatch):
    """The lessons of release 1.0.0 in place of the lab's own. Teachers' files are written like them."""
    from chancelab_core.course.lessons import library

    order = ("chance", "sigmoid", "loss", "update", "training", "calibration", "threshold")
    order += ("limits", "bayes", "naive", "gini", "project")
    texts = {key: (DATA / "lessons" / f"{key}.toml").read_text(encoding="utf-8") for key in order}
    monkeypatch.setattr(library, "courses", lambda: (library.Course(Phrase("Lessons"), order),))
    monkeypatch.setattr(
        library, "standard_sources", lambda: {key: tomllib.loads(one) for key, one in texts.items()}
    )
    library._standard.cache_clear()
    yield
    library._standard.cache_clear()
