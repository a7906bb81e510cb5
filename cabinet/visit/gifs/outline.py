"""Finds the outline of the player's head, so that the room and everybody else in it can be left out.

A network tells people from the room, but not one person from another. So the outline is a distance from the
middle of the face for each direction, which goes only as far as one head can.
"""

import logging
from collections.abc import Sequence

import cv2
import numpy as np

from cabinet.core.errors import CabinetError
from cabinet.play.faces import CLOSE_UP_FACE, CLOSE_UP_SIDE, FaceBox
from cabinet.vision import models
from cabinet.vision.engines.crops import MARGIN, Square, cut_window
from cabinet.vision.engines.lite_runtime import LiteRuntime
from cabinet.vision.engines.networks import Detector
from cabinet.vision.frames import Pixels
from cabinet.vision.people.reading import Floats
from cabinet.visit.gifs.messages import Snapshot

_RAYS = 120
_ANGLES = np.linspace(0, 2 * np.pi, _RAYS, endpoint=False)
"""Clockwise from straight up."""
_ACROSS, _DOWN = np.sin(_ANGLES), -np.cos(_ANGLES)
_STEPS = np.linspace(0, 1.2, 150)
"""Along a ray. Distances are in heights of the face."""

Bounds = tuple[float, float, float]
"""An oval: how far it reaches beside the cheeks, and above and below the middle of the face."""
_FACE: Bounds = (-0.04, 0.5, 0.5)
_SKULL: Bounds = (0.02, 0.74, 0.58)
"""What is kept toward another face."""
_FULL_HAIR: Bounds = (0.2, 0.98, 0.6)
"""What is kept where the person goes on at both sides, as long hair and scarves do."""
_LARGEST: Bounds = (0.4, 1.16, 0.66)
_MOST_LOPSIDED = 0.1
"""One side of a head sticks out this much further than the other. More is somebody behind it."""
_BACK_OF_HEAD = 0.3
"""And this much further on the side that a full turn brings into sight."""
_NEIGHBOURS = (np.arange(-5, 6)[:, None] + np.arange(_RAYS)) % _RAYS
"""For each ray, those that it is smoothed with."""
_STEADY_FRAMES = 2
_DETECT_EVERY = 4
_LEAST_FACE_SCORE = -0.5
_SEGMENTER_SIDE = 256

log = logging.getLogger(__name__)


def head_masks(
    pictures: Sequence[Pixels], hidden: Sequence[Pixels], snapshots: Sequence[Snapshot], model_dir: str
) -> list[Pixels]:
    """For each close-up in RGB, 255 on the head. `hidden` is set where the close-up holds nothing."""
    try:
        # One network at a time is in memory.
        strangers = _strangers(pictures[::-_DETECT_EVERY], model_dir)
        hidden = [each | strangers for each in hidden]
        found = list(map(_reach, _people(pictures, model_dir), hidden, snapshots))
    except CabinetError as error:
        log.warning("the GIF is cut close to the face, since %s", error)
        found = [_oval(_SKULL, each.box) for each in snapshots]
    # The least of several frames, so that one bad frame shows nothing more.
    steady = [
        np.min(found[max(0, index - _STEADY_FRAMES) : index + _STEADY_FRAMES + 1], axis=0)
        for index in range(len(found))
    ]
    return list(map(_mask, steady, hidden))


def _people(pictures: Sequence[Pixels], model_dir: str) -> list[Pixels]:
    segmenter, masks = LiteRuntime(models.load(models.SEGMENTER, model_dir)), []
    for rgb in pictures:
        small = cv2.resize(rgb, (_SEGMENTER_SIDE, _SEGMENTER_SIDE))
        chance = segmenter.run(small / np.float32(255))[0][0].copy()
        masks.append(np.asarray(cv2.resize(chance, (CLOSE_UP_SIDE, CLOSE_UP_SIDE)) > 0.5, np.uint8))
    return masks


def _strangers(pictures: Sequence[Pixels], model_dir: str) -> Pixels:
    """The faces, in any of these, that were too small or too hidden for the tracker."""
    detector = Detector(models.load(models.DETECTOR, model_dir))
    mask, (x, y, _, height) = np.zeros((CLOSE_UP_SIDE, CLOSE_UP_SIDE), np.uint8), CLOSE_UP_FACE
    whole = Square(CLOSE_UP_SIDE / 2, CLOSE_UP_SIDE / 2, CLOSE_UP_SIDE)
    for rgb in pictures:
        rgba = np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2RGBA), np.uint8)
        for face in detector.detect(cut_window(rgba, whole), _LEAST_FACE_SCORE):
            if np.hypot(face.x - x, face.y - y) > 0.35 * height:
                cv2.circle(mask, (round(face.x), round(face.y)), round(0.6 * face.side / MARGIN), (1,), -1)
    # The tracker would have seen one in front of the player.
    cv2.ellipse(mask, ((x, y - 0.11 * height), (0.76 * height, 1.22 * height), 0), (0,), -1)
    return mask


def _oval(bounds: Bounds, box: FaceBox) -> Floats:
    (beside, above, below), aspect = bounds, box.width / box.height
    reach = 1 / np.hypot(_ACROSS / (aspect / 2 + beside), _DOWN / np.where(_DOWN < 0, above, below))
    return np.asarray(reach, np.float32)


def _points(distances: Floats) -> tuple[Floats, Floats]:
    """The x and y in a close-up. The last axis of `distances` is the ray's."""
    x, y, _, height = CLOSE_UP_FACE
    return x + distances * height * _ACROSS, y + distances * height * _DOWN


def _reach(people: Pixels, hidden: Pixels, snapshot: Snapshot) -> Floats:
    """Along each ray, where the head ends."""
    face, skull, full, largest = (_oval(each, snapshot.box) for each in (_FACE, _SKULL, _FULL_HAIR, _LARGEST))
    back = _BACK_OF_HEAD * np.clip(snapshot.turn * _ACROSS, 0, 1)
    steps = _STEPS[:, None].astype(np.float32)
    x, y = (np.clip(each, 0, CLOSE_UP_SIDE - 1).astype(int) for each in _points(steps))
    room = ((people[y, x] == 0) | (hidden[y, x] > 0)) & (steps > face)
    reach = np.where(room.any(axis=0), _STEPS[room.argmax(axis=0)], np.inf)
    # Whole rows and columns are hidden beyond the picture's edge. The rest is other faces.
    others = (hidden > 0) & ~hidden.all(axis=0) & ~hidden.all(axis=1, keepdims=True)
    crowded = (others[y, x] & (steps < reach + 0.06)).any(axis=0)
    beyond = reach > largest + back
    own = np.where(beyond | crowded, full, reach)
    opposite = own[-np.arange(_RAYS)]
    reach = np.minimum(np.where(beyond, full + back, reach), opposite + back + _MOST_LOPSIDED * ~beyond)
    reach = np.where(crowded[_NEIGHBOURS].any(axis=0), np.minimum(reach, skull), reach)
    # A ray that grazes a shoulder or a neighbour makes a spike.
    blunted = reach[_NEIGHBOURS].min(axis=0)[_NEIGHBOURS].max(axis=0)
    return np.asarray(np.minimum(blunted[_NEIGHBOURS].mean(axis=0), reach + 0.015), np.float32)


def _mask(reach: Floats, hidden: Pixels) -> Pixels:
    mask = np.zeros_like(hidden)
    cv2.fillPoly(mask, [np.stack(_points(reach), axis=1).round().astype(np.int32)], (255,))
    mask[cv2.dilate(hidden, np.ones((5, 5), np.uint8)) > 0] = 0
    # Rounds the corners and fades the edge, only ever inward.
    soft = np.clip((cv2.GaussianBlur(mask, (0, 0), 3).astype(np.float32) - 165) * 5, 0, 255)
    return np.minimum(soft.astype(np.uint8), mask)
