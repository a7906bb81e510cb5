"""Edits to files that belong to someone else. Each is safe to repeat and can be undone."""

from collections.abc import Callable, Sequence

from tools.host.errors import ToolError
from tools.host.machine import Machine

_BEGIN = "# Facecade begins. The installer rewrites these lines."
_END = "# Facecade ends."


def edit(machine: Machine, name: str, change: Callable[[str], str]) -> None:
    """Changes a file, if this computer has it."""
    file = machine.path(name)
    if file.exists():
        try:
            machine.write(file, change(machine.read(file)))
        except ToolError as error:
            raise ToolError(f"{name}: {error}") from error


def with_words(cmdline: str, words: Sequence[str]) -> tuple[str, list[str]]:
    """The kernel command line with each of `words` in force, and those that had to be added.

    Of two values for one option the kernel takes the last, so the owner's stays in place, overruled.
    """
    ours, for_init = _split(cmdline)
    last_values = {word.partition("=")[0]: word for word in ours}
    added = [word for word in words if last_values.get(word.partition("=")[0]) != word]
    return (_join(ours + added + for_init) if added else cmdline), added


def without_words(cmdline: str, words: Sequence[str]) -> str:
    ours, for_init = _split(cmdline)
    backwards = ours[::-1]
    for word in words:
        if word in backwards:
            backwards.remove(word)
    return _join(backwards[::-1] + for_init)


def with_block(text: str, lines: Sequence[str], heading: Sequence[str] = ()) -> str:
    """`text` with our block holding `heading` and `lines`, or with no block if there are no lines.

    The heading outlives the block if the owner has written lines that stand under it.
    """
    newline = "\r\n" if "\r\n" in text else "\n"
    old = text.splitlines()
    marks = [line.strip() for line in old]
    start = stop = len(old)
    if _BEGIN in marks:
        start = marks.index(_BEGIN)
        if _END not in marks[start:]:
            raise ToolError(f"the line “{_END}” is missing. Put it back, or delete the whole block.")
        stop = marks.index(_END, start) + 1
    block = [_BEGIN, *heading, *lines, _END] if lines else heading if any(marks[stop:]) else []
    return "".join(line + newline for line in [*old[:start], *block, *old[stop:]])


def _split(cmdline: str) -> tuple[list[str], list[str]]:
    lines = cmdline.strip().splitlines()
    if len(lines) != 1:
        raise ToolError("it must be a single line: the firmware reads no more than that.")
    words = lines[0].split()
    end = words.index("--") if "--" in words else len(words)
    return words[:end], words[end:]


def _join(words: list[str]) -> str:
    return " ".join(words) + "\n"
