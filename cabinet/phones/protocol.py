"""What a phone may say on its WebSocket, and why the cabinet may close it."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cabinet.play.command import ZERO
from cabinet.play.controls import Button

VERSION = 1
AWAY = b"away"
"""The reason for `Close.ENDED` when the visit ended while the phone was silent."""

_Tilt = Annotated[float, Field(ge=-1, le=1)]
_Pixels = Annotated[float, Field(ge=-2000, le=2000)]


class Close(IntEnum):
    MALFORMED = 1008
    ENDED = 4000
    """The room is wrong, or its visit is over."""
    REPLACED = 4001
    """The same phone has connected again."""
    FULL = 4002
    TOO_FAST = 4003


class RefusedError(Exception):
    def __init__(self, code: Close, reason: bytes = b"") -> None:
        self.code = code
        self.reason = reason


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False)


class Hello(_Message):
    type: Literal["hello"]
    token: str | None = None


class Signal(_Message):
    type: Literal["beat", "ask"]


class Input(_Message):
    type: Literal["input"]
    held: tuple[Button, ...] = ()
    stick: tuple[_Tilt, _Tilt] = ZERO
    drag: tuple[_Pixels, _Pixels] = ZERO


_ANY: TypeAdapter[Hello | Signal | Input] = TypeAdapter(
    Annotated[Hello | Signal | Input, Field(discriminator="type")]
)


def parse(text: str) -> Hello | Signal | Input:
    try:
        return _ANY.validate_json(text)
    except ValidationError:
        raise RefusedError(Close.MALFORMED) from None
