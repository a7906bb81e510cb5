"""Reads what the `v3d` driver says of a frame: its shaders' lengths, its tiles' traffic and its stalls."""
# ruff: noqa: N802 (methods are named after the GL functions that they stand in for)

import os
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field

from cabinet.kit.conformance.gl_hooks import GlHooks

_STANDARD_ERROR = 2
_SHADER = re.compile(r"MESA_SHADER_(\w+) shader: (\d+) inst, .* (\d+):\d+ spills")
_STALL = re.compile(
    r"^(?:Blocking|stalling|Flushing|Updating|Loading|Implementing|Too many) .*", re.MULTILINE
)
_JOB_END = "@wait_render_all_cores"
_SIZE = re.compile(r"Image Width \(pixels\): (\d+)\s+Image Height \(pixels\): (\d+)")
_TRANSFER = re.compile(
    r"^(?:LOAD|STORE)\n +Buffer to \w+: (?!8 ).*?Decimate mode: (\d).*?Image Format: \d+ /\* (\w+)",
    re.MULTILINE | re.DOTALL,
)
_ALL_SAMPLES = "3"
_PIXEL_BYTES = {"r8": 1, "s8": 1, "rg8": 2, "d16": 2, "r16f": 2, "bgr565": 2, "rgba16f": 8, "rgba32f": 16}
"""The other formats that zengl offers for a target take 4."""


@dataclass(slots=True)
class Shaders:
    """The instructions of a program's longest variant."""

    fragment: int = 0
    vertex: int = 0
    vertex_bin: int = 0
    spills: int = 0


@dataclass(slots=True)
class DriverReport:
    programs: dict[str, Shaders] = field(default_factory=dict)
    tile_bytes: dict[str, int] = field(default_factory=dict)
    """By screen, the most that a frame loaded and stored."""
    stalls: dict[str, set[str]] = field(default_factory=dict)


class DriverLog(GlHooks):
    """Takes over standard error, to which the driver writes."""

    def __init__(self) -> None:
        super().__init__()
        self.report = DriverReport()
        self._file = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115
        self._text = ""
        self._longest = Counter[tuple[str, str]]()
        self._standard_error = os.dup(_STANDARD_ERROR)
        os.dup2(self._file.fileno(), _STANDARD_ERROR)

    def begin(self) -> None:
        self.real("glFinish")()
        self._take()
        self._text = ""

    def end(self, screen: str) -> None:
        self.real("glFinish")()
        self._take()
        report = self.report
        report.tile_bytes[screen] = max(report.tile_bytes.get(screen, 0), tile_bytes(self._text))
        report.stalls.setdefault(screen, set()).update(_STALL.findall(self._text))

    def close(self) -> None:
        os.dup2(self._standard_error, _STANDARD_ERROR)
        self._file.close()

    def glDrawArraysInstanced(self, *arguments: int) -> None:
        self._draw("glDrawArraysInstanced", arguments)

    def glDrawElementsInstanced(self, *arguments: int) -> None:
        self._draw("glDrawElementsInstanced", arguments)

    def _draw(self, function: str, arguments: tuple[int, ...]) -> None:
        """The driver compiles a program as it first draws with it."""
        self._take()
        self.real(function)(*arguments)
        shaders = self.report.programs.setdefault(self.program, Shaders())
        vertex, fragment = self.program.split("/")
        sources = {"vertex": vertex, "vertex_bin": vertex, "fragment": fragment}
        for stage, length, spills in _SHADER.findall(self._take()):
            stage = stage.lower()
            setattr(shaders, stage, max(getattr(shaders, stage), int(length)))
            self._longest[stage, sources[stage]] = max(self._longest[stage, sources[stage]], int(length))
            shaders.spills += int(spills)
        # A shader that another program has too may not be compiled again.
        for stage, source in sources.items():
            setattr(shaders, stage, getattr(shaders, stage) or self._longest[stage, source])

    def _take(self) -> str:
        self._file.seek(0)
        text = self._file.read()
        self._file.truncate(0)
        self._text += text
        return text


def tile_bytes(command_lists: str) -> int:
    """Each job is taken to cover its whole target."""
    total = 0
    for job in command_lists.split(_JOB_END):
        if size := _SIZE.search(job):
            total += (int(size[1]) * int(size[2])) * sum(
                _PIXEL_BYTES.get(pixel_format, 4) * (4 if samples == _ALL_SAMPLES else 1)
                for samples, pixel_format in _TRANSFER.findall(job)
            )
    return total
