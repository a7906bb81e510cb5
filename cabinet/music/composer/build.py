"""Rebuilds the built-in themes. `tools/build-themes` runs this."""

import argparse
import tempfile
from pathlib import Path

from cabinet.music.composer.band import perform
from cabinet.music.composer.song import BARS
from cabinet.music.composer.styles import styles
from cabinet.music.cutter.job import Job, wav_bytes
from cabinet.music.cutter.plan import Shape
from cabinet.music.cutter.provenance import Entry, SourceDetails
from cabinet.sound.client import theme_files


def build_theme(name: str, folder: Path) -> Entry:
    style = styles()[name]
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch) / f"{name}.wav"
        # With less than a bar to spare at each end, the loop can only start where the tune does.
        source.write_bytes(wav_bytes(perform(style, -0.75, BARS + 1.5)))
        details = SourceDetails(model="Facecade's composer", preset=name, seed=style.seed)
        shape = Shape(BARS, style.beats_per_bar, style.bpm)
        return Job(source, folder / f"{name}.m4a", shape, details, overwrite=True).run()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Composes each theme that has a Style.")
    parser.add_argument("folder", nargs="?", type=Path, help="default: where each theme belongs")
    parser.add_argument("--only", choices=styles())
    options = parser.parse_args()
    for theme in [options.only] if options.only else styles():
        made = build_theme(theme, options.folder or theme_files()[theme].parent)
        print(f"{theme}: {made.bpm:.2f} bpm, {made.loop_length:.3f} s, {made.loudness_lufs:.1f} LUFS")
