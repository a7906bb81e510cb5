"""One run of the cutter, from a source file to a theme, its record and any pictures or previews."""

import hashlib
import io
import os
import shlex
import wave
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.core.files import locked
from cabinet.music.cutter import provenance
from cabinet.music.cutter.loudness import Master, master
from cabinet.music.cutter.picture import draw_analysis
from cabinet.music.cutter.plan import Plan, Shape, ShapeError, plan_loop
from cabinet.music.cutter.provenance import Entry, SourceDetails
from cabinet.sound.decode import read_source
from cabinet.sound.synth import RATE, Samples, frames, to_track
from cabinet.sound.themes import PROVENANCE_FILE

PREVIEW_SIDE_S = 4


@dataclass(frozen=True, slots=True)
class Job:
    source: Path
    output: Path
    shape: Shape = field(default_factory=Shape)
    details: SourceDetails = field(default_factory=SourceDetails)
    picture: Path | None = None
    preview: Path | None = None
    overwrite: bool = False

    @property
    def record(self) -> Path:
        return self.output.parent / PROVENANCE_FILE

    @property
    def command(self) -> str:
        """What to type in a shell to run this job."""
        source = f"./{self.source}" if str(self.source).startswith("-") else str(self.source)
        words = ["cabinet", "loop", source, "-o", str(self.output)]
        options = (
            asdict(self.shape) | {"picture": self.picture, "preview": self.preview} | asdict(self.details)
        )
        for name, value in options.items():
            if value is not None:
                words += [f"--{name.replace('_', '-')}", str(value)]
        return shlex.join(words + ["--force"] * self.overwrite)

    def run(self) -> Entry:
        """Writes every file, or none."""
        self._check_outputs()
        stereo = read_source(self.source)
        try:
            plan = plan_loop(stereo, self.shape, str(self.source))
        except ShapeError as error:
            raise CabinetError(
                f"{error}. This works:\n{replace(self, shape=error.instead).command}"
            ) from error
        loop = plan.cut(stereo)
        del stereo
        mastered = master(loop)
        entry = self._entry(plan, mastered)
        files = {self.output: mastered.encoded.file}
        if self.picture:
            files[self.picture] = draw_analysis(plan, mastered.encoded.heard)
        if self.preview:
            files[self.preview] = _seam_preview(mastered.encoded.heard)
        # Cutters that run side by side must not lose each other's entries.
        with _naming(self.output), locked(self.output.parent):
            self._check_outputs()
            _write_all(files | {self.record: provenance.with_entry(self.record, self.output.name, entry)})
        return entry

    def _check_outputs(self) -> None:
        for path, suffix in ((self.output, ".m4a"), (self.picture, ".png"), (self.preview, ".wav")):
            if path is None:
                continue
            if path.is_dir():
                raise CabinetError(f"{path} is a folder: name a {suffix} file")
            if path.suffix.lower() != suffix:
                raise CabinetError(f"the name {path} must end in {suffix}")
            if path.exists() and self.source.exists() and path.samefile(self.source):
                raise CabinetError(f"{path} is the source: choose another name")
            if path.exists() and not self.overwrite:
                raise CabinetError(f"{path} already exists: add --force to replace it")
        provenance.read_entries(self.record)

    def _entry(self, plan: Plan, mastered: Master) -> Entry:
        with self.source.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        samples = len(mastered.encoded.heard)
        return Entry(
            source=self.source.name,
            source_sha256=digest,
            details=self.details,
            bpm=round(plan.metre.bpm, 4),
            beats_per_bar=plan.metre.beats_per_bar,
            bars=plan.bars,
            loop_start=round((plan.start + mastered.encoded.turned) / RATE, 6),
            loop_length=round(samples / RATE, 6),
            samples=samples,
            seam_match=round(plan.matches[plan.downbeat], 2),
            gain_db=round(mastered.gain_db, 2),
            loudness_lufs=round(mastered.level.lufs, 2),
            true_peak_db=round(mastered.level.true_peak_db, 2),
            peak_limited=mastered.level.peak_limited,
        )


def wav_bytes(stereo: Samples) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, RATE, len(stereo), "NONE", ""))
        writer.writeframes(to_track(stereo).tobytes())
    return file.getvalue()


def _seam_preview(loop: Samples) -> bytes:
    side = frames(PREVIEW_SIDE_S)
    return wav_bytes(loop.take(np.arange(-side, side), axis=0, mode="wrap"))


def _write_all(files: dict[Path, bytes]) -> None:
    drafts = {path: path.with_name(f".{os.getpid()}{path.suffix}.part") for path in files}
    with ExitStack() as tidy:
        for path, draft in drafts.items():
            with _naming(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("wb") as file:
                    tidy.callback(draft.unlink, missing_ok=True)
                    file.write(files[path])
                    file.flush()
                    os.fsync(file.fileno())
        for path, draft in drafts.items():
            draft.replace(path)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CabinetError(f"cannot write {path}: {error.strerror}") from error
