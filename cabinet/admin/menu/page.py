"""What the menu's pages have in common."""

from abc import ABC, abstractmethod

from cabinet.art.stage import Stage
from cabinet.graphics.geometry import Area, rgb
from cabinet.play.controls import Button

GOOD = rgb(0x3DDC97)


class Page(ABC):
    title: str
    """A phrase's key."""
    patience_s = 60.0
    """How long the menu stays on this page with nobody pressing anything."""

    @property
    def hint(self) -> str:
        """The key of a phrase for what the controls do here, besides choosing a page."""
        return ""

    @property
    def busy(self) -> bool:
        """It has taken over the controls, and gives them back by itself."""
        return False

    def press(self, button: Button) -> None:
        """Left, right or A."""
        return

    def tick(self) -> None:
        """Called while the page is the chosen one."""
        return

    @abstractmethod
    def draw(self, stage: Stage, area: Area) -> None: ...
