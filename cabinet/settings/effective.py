"""The settings that are really in force, for the cabinet and every command alike."""

from dataclasses import dataclass

from cabinet.core.paths import Home
from cabinet.settings.boot import untaken
from cabinet.settings.keys import keys
from cabinet.settings.last_good import Memory, read_settings, recall
from cabinet.settings.model import Settings
from cabinet.settings.privacy_switches import off_values, switched_off
from cabinet.settings.reading import Reading, phrase_mistakes
from cabinet.settings.values import build, values_of

_MOST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Effective:
    settings: Settings
    mistakes: list[str]
    """In the settings, the boot partition's file and the languages, each with its file and line."""
    overruled: set[str]
    reading: Reading
    memory: Memory
    """With that reading in it."""

    @property
    def instead(self) -> list[str]:
        """A line that gives the values which the mistakes have led to, if there are any."""
        values = [
            key.shown(key.value_in(self.settings)) for key in keys().values() if key.name in self.overruled
        ]
        return [f"In force until it is mended: {', '.join(values)}"] if values else []

    @property
    def fault(self) -> str | None:
        more = len(self.mistakes) - _MOST_SHOWN
        others = [f"`cabinet config check` lists {more} more"] if more > 0 else []
        return ". ".join([*self.mistakes[:_MOST_SHOWN], *others, *self.instead]) or None


def effective(home: Home, held: Memory | None = None) -> Effective:
    memory = recall(home, held)
    reading = read_settings(home, memory)
    settings, problems, overruled = reading.settings, reading.problems, reading.overruled
    if boot := untaken(home, settings):
        # What the boot file turns off is off even before it has been copied, or if it cannot be.
        off = switched_off(values_of(boot.settings)) - switched_off(values_of(settings))
        settings = build(values_of(settings) | off_values(off))
        problems, overruled = problems + boot.problems, overruled | boot.overruled
    mistakes = [*map(str, problems), *phrase_mistakes(settings, home.languages)]
    return Effective(settings, list(dict.fromkeys(mistakes)), overruled, reading, memory.after(reading))
