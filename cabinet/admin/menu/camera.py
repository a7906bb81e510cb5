"""Aiming the camera: its whole picture, with the play zone and each face drawn on."""

from cabinet.admin.menu.page import GOOD, Page
from cabinet.art.controls import arrow
from cabinet.art.palette import CREAM, GOLD, INK, MIST, SKY, WARNING
from cabinet.art.panels import cut_bottom
from cabinet.art.stage import Stage
from cabinet.graphics.geometry import CLEAR, Area, faded
from cabinet.graphics.shapes import box
from cabinet.inputs.faces import Faces
from cabinet.play.faces import Face, Picture
from cabinet.settings.live import LiveSettings
from cabinet.vision.settings import FaceSettings

_MIRRORED = (1.0, 0.0, 0.0, 1.0)


class CameraPage(Page):
    title = "menu.camera.title"
    patience_s = 300.0
    """Both hands are busy with the camera."""

    def __init__(self, faces: Faces, settings: LiveSettings) -> None:
        self._faces = faces
        self._settings = settings
        self._shown: Picture | None = None

    def draw(self, stage: Stage, area: Area) -> None:
        footing, room = cut_bottom(area, 110, gap=16)
        picture = self._faces.picture()
        if picture is None:
            stage.canvas.add(box(room, faded(INK, 0.55), 28))
            state = self._faces.state if self._faces.state in ("off", "lost") else "starting"
            stage.write(stage.words(f"menu.camera.{state}"), room.inset(40), 68)
            stage.write(self._faces.fault or "", footing, 38, WARNING)
            return
        height, width = picture.rgba.shape[:2]
        scale = min(room.width / width, room.height / height)
        frame = Area(room.x, room.y, width * scale, height * scale)
        # The canvas uploads every array that is new to it, and the screen is faster than the camera.
        if self._shown is None or self._shown.number != picture.number:
            self._shown = picture._replace(rgba=picture.rgba.view())
        stage.canvas.picture("aiming", self._shown.rgba, frame, crop=_MIRRORED, radius=12)
        rules, faces = self._settings.current.faces, self._faces.faces
        _draw_zone(stage, frame, rules)
        for face in faces:
            _draw_face(stage, frame, face, rules)
        count, advice = footing.rows(1.2, 1)
        able = sum(face.may_play for face in faces)
        stage.write(stage.words("menu.camera.faces", count=len(faces), able=able), count, 48)
        stage.write(stage.words("menu.camera.advice"), advice, 36, MIST)


def verdict(face: Face, rules: FaceSettings) -> str:
    """A phrase's key."""
    left, top, right, bottom = rules.zone
    x, y = face.centre
    if face.may_play:
        return "menu.camera.can_play"
    if not (left <= x <= right and top <= y <= bottom):
        return "menu.camera.outside"
    return "menu.camera.too_far" if face.size[1] < rules.smallest_face else "menu.camera.not_ready"


def _part(frame: Area, left: float, top: float, right: float, bottom: float) -> Area:
    x, y = frame.left + frame.width * (left + right) / 2, frame.top + frame.height * (top + bottom) / 2
    return Area(x, y, frame.width * (right - left), frame.height * (bottom - top))


def _draw_zone(stage: Stage, frame: Area, rules: FaceSettings) -> None:
    left, top, right, bottom = rules.zone
    for edges in ((0, 0, left, 1), (right, 0, 1, 1), (left, 0, right, top), (left, bottom, right, 1)):
        outside = _part(frame, *edges)
        if outside.short_side > 0:
            stage.canvas.add(box(outside, faded(INK, 0.6)))
    stage.canvas.add(box(_part(frame, *rules.zone), CLEAR, 12, rim=6, rim_colour=SKY))


def _draw_face(stage: Stage, frame: Area, face: Face, rules: FaceSettings) -> None:
    (x, y), (width, height) = face.centre, face.size
    place = _part(frame, x - width / 2, y - height / 2, x + width / 2, y + height / 2)
    colour = GOOD if face.may_play else WARNING
    fill = faded(GOLD, 0.3) if face.mouth_open else CLEAR
    stage.canvas.add(box(place, fill, place.short_side * 0.25, rim=6, rim_colour=colour))
    if face.steer:
        across, down = face.steer.value
        beside = place.moved(across * (place.width / 2 + 28), down * (place.height / 2 + 28))
        stage.canvas.add(arrow(beside.x, beside.y, 26, face.steer, CREAM))
    label_x = min(max(place.x, frame.left + 130), frame.right - 130)
    label_y = min(place.bottom + 30, frame.bottom - 26)
    stage.canvas.text(
        stage.words(verdict(face, rules)),
        label_x,
        label_y,
        32,
        colour,
        rim=0.1,
        rim_colour=INK,
        fleeting=True,
    )
