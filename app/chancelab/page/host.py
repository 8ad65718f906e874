"""What a lesson needs of the part of the window that shows the pages."""

from typing import Protocol

from PySide6.QtWidgets import QScrollArea, QWidget

from chancelab.page.base import Page


class PageHost(Protocol):
    @property
    def key(self) -> str:
        """Of the page on show."""

    @property
    def page(self) -> Page: ...

    @property
    def scroller(self) -> QScrollArea: ...

    @property
    def tabs(self) -> QWidget: ...

    @property
    def header_parts(self) -> dict[str, QWidget]:
        """What is around every page, by the names that lessons use."""

    def show_page(self, key: str) -> None: ...
