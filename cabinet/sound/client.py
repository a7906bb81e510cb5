"""The game's end of sound. Everything costly happens in the sound process."""

import time
from collections.abc import Iterable
from concurrent.futures import wait
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from cabinet.core.errors import CabinetError
from cabinet.core.paths import Home, find_home
from cabinet.core.supervisor import Supervisor
from cabinet.play.cues import Ambience, Cue, Effect
from cabinet.play.registry import installed_games
from cabinet.sound.messages import Report, SoundOptions, StartConfig
from cabinet.sound.recording import Recording
from cabinet.sound.settings import SoundSettings
from cabinet.sound.themes import BUILT_IN, Themes

SILENCE_S = 10.0
"""The sound process reports four times a second, unless a driver has hung it."""


def game_packages() -> dict[str, str]:
    return {name: game.package for name, game in installed_games().items()}


def theme_files() -> dict[str, Path]:
    """Where each built-in theme is, if there is one."""
    folders = {"attract": BUILT_IN} | {name: game.folder for name, game in installed_games().items()}
    return {name: Path(str(folder), f"{name}.m4a") for name, folder in folders.items()}


def check_themes(data_dir: Path, settings: SoundSettings) -> str | None:
    """Names every theme that is broken, every file that is passed over, and a folder that is missing."""
    themes = Themes(theme_files())
    wait(themes.prefetch(settings.own_themes(data_dir), settings.names_theme_folder))
    themes.close()
    return themes.fault


def _begin_recording(path: Path) -> BinaryIO:
    try:
        file = path.open("wb")
    except OSError as error:
        raise CabinetError(f"cannot record sound to {path}: {error.strerror}") from error
    # The header makes the file valid even if the cabinet ends before the sound process is up.
    Recording(file.fileno())
    return file


class Sound:
    def __init__(
        self, settings: SoundSettings, record_to: Path | None = None, home: Home | None = None
    ) -> None:
        self._recording = _begin_recording(record_to) if record_to else None
        descriptors = [self._recording.fileno()] if self._recording else []
        self._worker = Supervisor(
            "sound",
            "cabinet.sound.worker:serve",
            StartConfig(time.monotonic(), next(iter(descriptors), None), game_packages(), theme_files()),
            silence_s=SILENCE_S,
            shared_fds=descriptors,
        )
        self._settings = settings
        self._data_dir = (home or find_home()).data_dir
        self._options = SoundOptions(
            settings.levels(),
            settings.device,
            settings.own_themes(self._data_dir),
            settings.names_theme_folder,
        )
        self._synced_worker = 0
        """The number of the last worker that was sent the options."""
        self._report: Report | None = None
        self.underruns = 0

    @property
    def fault(self) -> str | None:
        return self._worker.fault or (self._report.fault if self._report else None)

    @property
    def reporting(self) -> bool:
        """Its process is up and mixing, with or without a card."""
        return self._report is not None

    def poll(self, now: float) -> None:
        reports = self._worker.poll(now)
        self.underruns += sum(report.underruns for report in reports)
        # A worker's last report can arrive together with the news of its failure.
        if self._worker.pid is None:
            self._report = None
        elif reports:
            self._worker.recovered()
            self._report = reports[-1]
        elif self._synced_worker != self._worker.starts:
            self._synced_worker = self._worker.starts
            self._worker.send(self._options)

    def play(self, cues: Iterable[Cue]) -> None:
        # A process that is still starting would play them all at once, and late.
        if self._report and (batch := list(cues)):
            self._worker.send(batch)

    def set_ambience(self, ambience: Ambience) -> None:
        if ambience != self._options.ambience:
            self._change(replace(self._options, ambience=ambience))

    def apply(self, settings: SoundSettings) -> None:
        self._settings = settings
        folder = settings.own_themes(self._data_dir)
        self._change(
            replace(
                self._options,
                levels=settings.levels(),
                device=settings.device,
                theme_folder=folder,
                theme_folder_required=settings.names_theme_folder,
            )
        )

    def rest(self, resting: bool) -> None:
        """Fall silent and let go of the card, which an HDMI screen takes with it when it sleeps."""
        if resting != self._options.resting:
            self._change(replace(self._options, resting=resting))

    def screen_mode_set(self) -> None:
        """A Pi works out HDMI's audio clock from the mode only as a stream starts, so the card opens anew."""
        self._change(replace(self._options, screen_modes=self._options.screen_modes + 1))

    def test_speakers(self) -> None:
        """One low note on the left, then two high notes on the right."""
        self.play([Cue(Effect.LEFT_SPEAKER, pan=-1.0), Cue(Effect.RIGHT_SPEAKER, pan=1.0)])

    def status(self) -> dict[str, object]:
        report = self._report or Report()
        return {
            "state": self._state(),
            "card": report.card,
            "theme": report.theme,
            "volume": self._settings.volume,
            "muted": self._settings.muted,
            "underruns": self.underruns,
            "pid": self._worker.pid,
            "fault": self.fault,
        }

    def close(self) -> None:
        self._worker.close()
        if self._recording:
            self._recording.close()

    def _change(self, options: SoundOptions) -> None:
        self._options = options
        self._worker.send(options)

    def _state(self) -> str:
        if self._options.resting:
            return "resting"
        if self._report and self._report.card:
            return "ok"
        return "lost" if self.fault else "starting"
