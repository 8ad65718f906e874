from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QMenu

from chancelab.charts import exporting
from chancelab.charts.chart import Chart
from chancelab.page import catalogue


def blurred(image, size):
    """The mean colour of each square of 8 pixels, which smoothing of edges hardly moves."""
    image = image.scaled(size).convertToFormat(QImage.Format.Format_RGB32)
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(size.height(), size.width(), 4)
    high, wide = size.height() // 8, size.width() // 8
    return pixels[: 8 * high, : 8 * wide].reshape(high, 8, wide, 8, 4).mean(axis=(1, 3))


def rendered(svg, size):
    image = QImage(size, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        QSvgRenderer(svg).render(painter)
    return image


def test_every_chart_leaves_the_window_looking_as_it_does_in_it(lab):
    lab.train()
    seen = 0
    for key in catalogue.pages():
        for chart in filter(Chart.isVisible, lab.go(key).findChildren(Chart)):
            size, seen = chart.size(), seen + 1
            shown = blurred(chart.grab().toImage(), size)
            for picture in (exporting.image(chart), rendered(exporting.own_svg(chart), size)):
                differences = np.abs(blurred(picture, size) - shown).max(axis=2)
                assert np.quantile(differences, 0.99) < 30, key
    assert seen >= 20


def test_ctrl_c_copies_the_chart(lab):
    lab.go("decide")
    chart = lab.part("chart")
    chart.setFocus()
    QApplication.clipboard().clear()
    lab.key("Ctrl+C")
    assert QApplication.clipboard().image().size() == chart.size() * 2
    QApplication.clipboard().clear()


@pytest.fixture
def choose(lab, script):
    def choose(text, path):
        lab.go("train")
        chart, script.files = lab.part("curves"), [path]
        event = QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
        QApplication.sendEvent(chart, event)
        menu = chart.findChild(QMenu)
        next(action for action in menu.actions() if text in action.text()).trigger()
        menu.close()

    return choose


def test_the_menu_saves_a_png(choose, tmp_path):
    choose("PNG", tmp_path / "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_a_saved_svg_has_its_legend_and_axes_as_text(choose, tmp_path):
    choose("SVG", tmp_path / "a.svg")
    texts = ElementTree.parse(tmp_path / "a.svg").findall(".//{*}text")
    words = {word for text in texts for word in text.text.split()}
    assert {"training", "validation", "(nats)", "0", "10"} <= words


def test_a_chart_that_cannot_be_saved_says_why(choose, script, tmp_path):
    choose("SVG", tmp_path / "no" / "a.svg")
    assert "Could not save" in script.asked[-1]
