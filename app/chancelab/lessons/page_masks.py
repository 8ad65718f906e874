"""The page on show as a lesson or an assignment wants it: covered, locked and pointed at."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from chancelab.charts.canvas import Canvas
from chancelab.lessons.padlock import Padlock, is_to_be_dragged
from chancelab.page import catalogue, spotlight
from chancelab.page.host import PageHost
from chancelab.widgets import tab_order
from chancelab.widgets.controls import Button
from chancelab.widgets.overlays import Cover, Ring, Veil
from chancelab.widgets.text import tip
from chancelab_core.course.lessons import navigation
from chancelab_core.course.lessons.rules import NAME_FIRST, PREDICT_FIRST, Rules
from chancelab_core.support.translation import Phrase, tr

_HIDDEN = ""
_HAS_CURSOR = Qt.WidgetAttribute.WA_SetCursor
_PART = Phrase("Covered while you predict")
_WAITING = Phrase("This page might show its answer. It opens when you have answered, or skipped.")
_PAGE = Phrase("This page might give the answer away. It opens when you have made your prediction.")


class PageMasks:
    def __init__(self, host: PageHost, resume: Callable[[str], object]) -> None:
        self._host, self._resume = host, resume
        self.veils: dict[tuple[QWidget, str], Veil] = {}
        self.rings: dict[QWidget, Ring] = {}
        self.padlocks: dict[Canvas, Padlock] = {}
        self._locked: dict[QWidget, str] = {}
        """Each with the tooltip that it had."""
        self._page = self._waiting = ""

    def dress(self, rules: Rules | None) -> None:
        """After every refresh of the page, since a page sets its own parts' states."""
        veiled = self._veiled(rules) if rules else set()
        locked = self._to_lock(rules) if rules else {}
        self._release(veiled, locked)
        for part, words in veiled - self.veils.keys():
            self.veils[part, words] = Veil(part, self._cover(part, words))
        for (part, words), veil in self.veils.items():
            if veil.cover and words == _PART():
                veil.cover.entitle(part.accessibleName())
        for part, reason in locked.items():
            self._locked.setdefault(part, part.toolTip())
            part.setEnabled(False)
            part.setToolTip(tip(reason))
            part.setAccessibleDescription(reason)
        named = rules.now.step.point if rules and rules.now else ()
        pointed = {part for name, part in self._parts.items() if name in named}
        waiting = {
            one for one in locked if locked[one] == PREDICT_FIRST() and isinstance(one, Canvas)
        }
        self._padlock({chart for chart in waiting if is_to_be_dragged(chart, pointed)})
        self._point_at(self._pointed(rules) if rules else [])

    def visit(self) -> None:
        """Put the keyboard on the control that is pointed out."""
        stop = next((stop for part in self.rings for stop in tab_order.stops(part)), None)
        if stop:
            stop.setFocus(Qt.FocusReason.TabFocusReason)
            self._reveal(stop)

    @property
    def _parts(self) -> dict[str, QWidget]:
        return self._host.header_parts | self._host.page.parts

    def _to_lock(self, rules: Rules) -> dict[QWidget, str]:
        """What would be refused is not offered. A chart that can be dragged has its own cursor."""
        parts, locks = self._parts, rules.locks
        if rules.now and rules.now.held:
            dragged = (n for n, one in parts.items() if one.testAttribute(_HAS_CURSOR))
            controls = catalogue.pages()[self._host.key].controls
            names = (*controls, *dragged, *rules.now.step.point, "model_switch")
            locks = locks | dict.fromkeys(names, rules.why_held)
        return {parts[name]: reason for name, reason in locks.items() if name in parts}

    def _veiled(self, rules: Rules) -> set[tuple[QWidget, str]]:
        host, now, parts = self._host, rules.now, self._parts
        if rules.nameless:
            return {(host.page, NAME_FIRST())}
        self._waiting = "" if now else navigation.waiting_on(rules.document, host.key)
        if self._waiting:
            return {(host.page, _WAITING())}
        gone = {parts[name] for name in rules.hidden if name in parts}
        if host.page.only:
            around = (one for name, one in host.header_parts.items() if name not in host.page.only)
            gone |= {*spotlight.absent(host.page), *around}
        veiled = {(part, _HIDDEN) for part in gone}
        if now and now.covered:
            self._page = now.page or host.key
            here = self._page == host.key
            names = (n for n in now.step.cover if n in parts and (here or n == "strip"))
            veiled |= {(parts[name], _PART()) for name in names if parts[name] not in gone}
            if now.predicting and not here:
                veiled.add((host.page, _PAGE()))
                veiled |= {(parts["strip"], _HIDDEN)} if now.step.show else set()
        return veiled

    def _pointed(self, rules: Rules) -> list[QWidget]:
        now, parts = rules.now, self._host.page.parts
        if not now or now.waiting or now.answer.done or now.page != self._host.key:
            return []
        return [parts[name] for name in now.step.point if name in parts]

    def _cover(self, part: QWidget, words: str) -> Cover | None:
        if words == _PAGE():
            title = catalogue.pages()[self._page].title
            back = Button(
                tr("Back to “{title}”", title=title), lambda: self._host.show_page(self._page)
            )
            return Cover(tr("Predict first"), words, back)
        if words == _WAITING():
            back = Button(tr("Back to the question"), lambda: self._resume(self._waiting))
            return Cover(tr("A question is waiting"), words, back)
        if words == NAME_FIRST():
            return Cover(tr("Your rows depend on your name"), words)
        return Cover(part.accessibleName(), words) if words else None

    def _release(self, veiled: set[tuple[QWidget, str]], locked: dict[QWidget, str]) -> None:
        host = self._host
        lifted, freed = self.veils.keys() - veiled, self._locked.keys() - locked.keys()
        for part, words in lifted:
            self.veils.pop((part, words)).lift(part is host.page or words in (_PART(), _HIDDEN))
        for part in freed:
            part.setEnabled(True)
            part.setToolTip(self._locked.pop(part))
            part.setAccessibleDescription("")
        if lifted or freed:
            host.page.update_view()

    def _padlock(self, charts: set[Canvas]) -> None:
        for chart in self.padlocks.keys() - charts:
            self.padlocks.pop(chart).remove()
        self.padlocks |= {chart: Padlock(chart) for chart in charts - self.padlocks.keys()}

    def _point_at(self, parts: list[QWidget]) -> None:
        for part in self.rings.keys() - set(parts):
            self.rings.pop(part).remove()
        over = self._host.scroller.widget()
        assert over
        for part in parts:
            if part not in self.rings:
                self.rings[part] = Ring(part, over)
                if part is parts[0]:
                    self._reveal(part)

    def _reveal(self, part: QWidget) -> None:
        scroller = self._host.scroller
        QTimer.singleShot(0, part, lambda: scroller.ensureWidgetVisible(part, 10, 10))
