"""The strongest odds ratios with their intervals, as a picture for the report."""

from PySide6.QtCore import QBuffer, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter
from PySide6.QtSvg import QSvgGenerator

from chancelab.charts.odds_scale import OddsScale
from chancelab.report.content.blocks import Picture
from chancelab.style import theme
from chancelab.wording import odds_table
from chancelab_core.classifiers.coefficients import strongest_inputs
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.translation import tr

_WIDTH, _HEIGHT, _NAMES, _AXIS = 440, 330, 190, 22
_MOST = 12


def picture(experiment: Experiment) -> Picture:
    found = results.coefficients(experiment)
    places = sorted(strongest_inputs(experiment.data, found)[:_MOST])
    shown = [found[place] for place in places]
    scale, each = OddsScale(shown, theme.LIGHT), (_HEIGHT - _AXIS) / len(shown)
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setViewBox(QRect(0, 0, _WIDTH, _HEIGHT))
    font = QFont("Inter")
    font.setPixelSize(12)
    with QPainter(generator) as painter:
        painter.setFont(font)
        for row, one in enumerate(shown):
            name = "".join(filter(str.isprintable, odds_table.name(one)))
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _NAMES)
            painter.setPen(QColor(theme.LIGHT.ink))
            flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
            painter.drawText(QRectF(0, row * each, _NAMES, each), flags, name)
            scale.paint_row(one, painter, QRectF(_NAMES, row * each, _WIDTH - _NAMES, each))
        scale.paint_axis(painter, QRectF(_NAMES, _HEIGHT - _AXIS, _WIDTH - _NAMES, _AXIS))
    if len(shown) < len(found) - 1:
        caption = tr("The {count} strongest odds ratios, with 95% intervals.", count=len(shown))
    else:
        caption = tr("Odds ratios with 95% intervals. A hollow dot could be no effect at all.")
    description = tr("The odds ratios of the table below, as dots on a scale.")
    return Picture(bytes(buffer.data().data()), _WIDTH, _HEIGHT, caption, description)
