"""What Chomp's tutorial teaches."""

from cabinet.kit import Direction, InputKind, Lesson

_ROUND_THE_CLOCK = (Direction.LEFT, Direction.UP, Direction.RIGHT, Direction.DOWN)
_GLANCE_S = 0.3
_PRACTICE_HOLD_S = 4.0
_PRACTICE_CHOMPS = 5
"""Ten changes of the mouth."""


def short_lessons(kind: InputKind) -> list[Lesson]:
    """Look, chomp, move. A stick needs no explaining, so it is tried only one way."""
    table = _table(kind)
    looks = _ROUND_THE_CLOCK if kind is InputKind.FACE else (Direction.LEFT,)
    return [
        *(Lesson(f"{table}.look.{way.name.lower()}", way, hold_s=_GLANCE_S) for way in looks),
        Lesson(f"{table}.chomp", chomps=2),
        Lesson(f"{table}.move.right", Direction.RIGHT, chomps=2, moves=True),
    ]


def practice_lessons(kind: InputKind) -> list[Lesson]:
    table = _table(kind)
    ways = [(way, way.name.lower()) for way in _ROUND_THE_CLOCK]
    return [
        *(Lesson(f"{table}.look.{name}", way, hold_s=_PRACTICE_HOLD_S) for way, name in ways),
        *(Lesson(f"{table}.both.{name}", way, _PRACTICE_CHOMPS) for way, name in ways),
        *(Lesson(f"{table}.move.{name}", way, _PRACTICE_CHOMPS, moves=True) for way, name in ways),
    ]


def _table(kind: InputKind) -> str:
    return "chomp.face" if kind is InputKind.FACE else "chomp.hands"
