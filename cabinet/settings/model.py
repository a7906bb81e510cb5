"""All the settings. Each package declares its own table, and each game brings one."""

from typing import TYPE_CHECKING, Any, Self, cast

from pydantic import Field, create_model, model_validator

from cabinet.core.section import Section
from cabinet.graphics.settings import DisplaySettings
from cabinet.inputs.settings import ButtonSettings, GamepadSettings, KeyboardSettings
from cabinet.phones.settings import PhoneSettings
from cabinet.play.registry import installed_games
from cabinet.settings.heartbeat import HeartbeatSettings
from cabinet.settings.sections import CabinetSettings, HoursSettings, MetricsSettings, StaffSettings
from cabinet.sound.settings import SoundSettings
from cabinet.vision.settings import CameraSettings, FaceSettings
from cabinet.visit.settings import LookSettings, PlaySettings, PrivacySettings


class _CabinetTables(Section):
    cabinet: CabinetSettings = Field(default_factory=CabinetSettings)
    play: PlaySettings = Field(default_factory=PlaySettings)
    look: LookSettings = Field(default_factory=LookSettings)
    privacy: PrivacySettings = Field(default_factory=PrivacySettings)
    display: DisplaySettings = Field(default_factory=DisplaySettings)
    sound: SoundSettings = Field(default_factory=SoundSettings)
    camera: CameraSettings = Field(default_factory=CameraSettings)
    faces: FaceSettings = Field(default_factory=FaceSettings)
    buttons: ButtonSettings = Field(default_factory=ButtonSettings)
    keyboard: KeyboardSettings = Field(default_factory=KeyboardSettings)
    gamepads: GamepadSettings = Field(default_factory=GamepadSettings)
    phones: PhoneSettings = Field(default_factory=PhoneSettings)
    hours: HoursSettings = Field(default_factory=HoursSettings)
    staff: StaffSettings = Field(default_factory=StaffSettings)
    metrics: MetricsSettings = Field(default_factory=MetricsSettings)
    heartbeat: HeartbeatSettings = Field(default_factory=HeartbeatSettings)

    def game(self, name: str) -> Section:
        return cast(Section, getattr(self, name))

    @model_validator(mode="after")
    def _ports_differ(self) -> Self:
        if self.metrics.enabled and self.metrics.port == self.phones.port:
            raise ValueError("metrics.port and phones.port must differ")
        return self


if TYPE_CHECKING:
    Settings = _CabinetTables
else:
    _game_tables: dict[str, Any] = {
        name: (game.settings_type, Field(default_factory=game.settings_type))
        for name, game in installed_games().items()
    }
    Settings = create_model("Settings", __base__=_CabinetTables, __module__=__name__, **_game_tables)
