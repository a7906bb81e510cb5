"""How a package declares its settings. `cabinet.settings` gathers the sections into one file."""

from enum import StrEnum
from typing import ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, Field

T = TypeVar("T")


class Applies(StrEnum):
    """When a change reaches a running cabinet."""

    NOW = "now"
    NEXT_ROUND = "at the next round"
    RESTART = "after a restart"


class Section(BaseModel):
    """One table of the settings file. Its docstring heads the table."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True, defer_build=True
    )
    all_local: ClassVar[bool] = False
    """Every setting of the table is `local`, as `setting` explains."""


def setting(
    default: T,
    description: str,
    *,
    unit: str = "",
    low: float | None = None,
    high: float | None = None,
    applies: Applies = Applies.NOW,
    cosmetic: bool = False,
    secret: bool = False,
    local: bool = False,
    file: bool = False,
) -> T:
    """Declare one setting. The file's comments and the reference page are made from this.

    A game's `cosmetic` setting is left out of replays, and changing it starts no new score table.
    A `secret` is never shown, and is left out of backups unless asked for.
    A `local` setting belongs to one cabinet, so `cabinet restore --clone` leaves it alone.
    A `file` setting is a path from the settings folder, and backups hold that file.
    """
    extra = {"unit": unit, "applies": applies.value}
    flags = {"secret": secret, "local": local, "file": file}
    field: T = Field(
        default,
        description=description,
        ge=low,
        le=high,
        exclude=cosmetic,
        json_schema_extra={**extra, **flags},
    )
    return field
