"""What Maze's tutorial teaches, for each kind of input."""

from dataclasses import replace

from cabinet.kit import Direction, InputKind, Lesson

_GLANCE_S = 0.4
_PRACTICE_HOLD_S = 3.0
_PRACTICE_CHOMPS = 5

_RUN = Lesson("maze.lesson.push", Direction.UP, hold_s=_GLANCE_S)
_STICK_AND_BUTTONS = (_RUN, Lesson("maze.lesson.button_a", chomps=1), Lesson("maze.lesson.button_b", b=True))
_LESSONS = {
    InputKind.FACE: (
        Lesson("maze.lesson.look_left", Direction.LEFT, hold_s=_GLANCE_S),
        Lesson("maze.lesson.look_right", Direction.RIGHT, hold_s=_GLANCE_S),
        Lesson("maze.lesson.look_down", Direction.DOWN, hold_s=_GLANCE_S),
        Lesson("maze.lesson.chomp", chomps=2, moves=True),
    ),
    InputKind.BUTTONS: _STICK_AND_BUTTONS,
    InputKind.KEYBOARD: (
        Lesson("maze.lesson.keys", Direction.UP, hold_s=_GLANCE_S),
        Lesson("maze.lesson.orbit_keys", orbit=True),
    ),
    # Not every pad has a second stick, but all have A and B.
    InputKind.GAMEPAD: _STICK_AND_BUTTONS,
    InputKind.PHONE: (_RUN, Lesson("maze.lesson.drag", orbit=True)),
}


def short_lessons(kind: InputKind) -> list[Lesson]:
    return list(_LESSONS.get(kind, ()))


def practice_lessons(kind: InputKind) -> list[Lesson]:
    """The same moves, held for longer or made more often."""
    return [
        replace(lesson, chomps=_PRACTICE_CHOMPS)
        if lesson.chomps
        else replace(lesson, hold_s=_PRACTICE_HOLD_S if lesson.steer else lesson.hold_s)
        for lesson in short_lessons(kind)
    ]
