"""The installer's choices about the camera and about who may play."""

from typing import Literal, Self

from pydantic import model_validator

from cabinet.core.section import Section, setting

EngineName = Literal["mesh", "mediapipe"]


class CameraSettings(Section):
    """The camera and the face models."""

    all_local = True

    source: str = setting(
        "auto",
        'Where pictures come from: "auto", "none", "pi", a webcam\'s number such as "0", or a video file.',
    )
    width: int = setting(1280, "The width of picture to ask a camera for.", unit="pixels", low=320, high=1920)
    height: int = setting(
        720, "The height of picture to ask a camera for.", unit="pixels", low=240, high=1080
    )
    rate: int = setting(30, "How many pictures to ask a camera for.", unit="a second", low=10, high=60)
    rotation: Literal[0, 90, 180, 270] = setting(
        0, "How far to turn the picture clockwise, for a camera on its side or upside down.", unit="degrees"
    )
    focus_distance: float = setting(
        0.0,
        "How far from a Pi camera people stand. 0 keeps autofocus on. Any other value locks a webcam's.",
        unit="m",
        low=0,
        high=10,
    )
    exposure: float = setting(0.0, "Makes the picture brighter or darker.", unit="stops", low=-4, high=4)
    mains_flicker: Literal[0, 50, 60] = setting(
        0, "The mains frequency, if lamps draw bands in the picture. 0 leaves the camera alone.", unit="Hz"
    )
    engine: EngineName = setting(
        "mesh", 'What finds faces. "mediapipe" is slower, sees less far and does not run on a Pi 4.'
    )
    model_dir: str = setting(
        "", "A folder that holds the face models, for a cabinet that is never online. Empty for the cache."
    )


class FaceSettings(Section):
    """How faces steer and who may play. The zone is in shares of the picture as the screen shows it."""

    turn_sensitivity: float = setting(1.0, "2 steers with half the turn of the head.", low=0.5, high=2)
    chomp_sensitivity: float = setting(1.0, "2 chomps with half the opening of the mouth.", low=0.5, high=2)
    smallest_face: float = setting(
        0.06,
        "A face lower than this share of the picture's height is too far away to play.",
        low=0,
        high=0.8,
        local=True,
    )
    zone_left: float = setting(
        0.0, "The left edge of the zone in which people may play.", low=0, high=1, local=True
    )
    zone_right: float = setting(1.0, "Its right edge.", low=0, high=1, local=True)
    zone_top: float = setting(0.0, "Its top edge.", low=0, high=1, local=True)
    zone_bottom: float = setting(1.0, "Its bottom edge.", low=0, high=1, local=True)

    @property
    def zone(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        return self.zone_left, self.zone_top, self.zone_right, self.zone_bottom

    @model_validator(mode="after")
    def _zone_has_room(self) -> Self:
        if self.zone_left >= self.zone_right or self.zone_top >= self.zone_bottom:
            raise ValueError("zone_left must be less than zone_right, and zone_top less than zone_bottom")
        return self
