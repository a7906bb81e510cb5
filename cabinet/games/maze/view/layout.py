"""Where the flat things go on a screen of any shape."""

from functools import lru_cache
from typing import NamedTuple

from cabinet.games.maze.view.radar import SHAPE
from cabinet.kit.draw import Area

_CLOCK = 170.0
_SMALL_RADAR = 390.0
_LARGEST_RADAR = 800.0
_ROSTER = 170.0
_HINT_WIDTH, _HINT_HEIGHT = 640.0, 100.0
_NOTICE = 40.0
"""The cabinet's notice about the camera lies along the foot of the screen."""
_GAP = 26.0
_BANNER = 170.0
_NARROWEST_BANNER = 440.0
_VERDICT_ABOVE = 560.0


class Layout(NamedTuple):
    clock: Area
    radar: Area
    roster: Area
    """Who plays what, over an enlarged radar."""
    scene: Area
    """The part of the screen on which the 3D view is centred."""
    banner: Area
    verdict: Area
    """How the round ended. By then it has the screen to itself."""
    avatar: Area
    """The face of the mouse's player."""
    hint: Area


@lru_cache(maxsize=8)
def layout_for(screen: Area, safe: Area, company: bool) -> Layout:
    if not company:
        width = _SMALL_RADAR
    elif safe.tall:
        width = min(safe.width - _CLOCK - _GAP, safe.height * 0.33 * SHAPE)
    else:
        width = min(_LARGEST_RADAR, safe.width * 0.45)
    roster = Area(safe.right - width / 2, safe.top + _ROSTER / 2, width, _ROSTER)
    radar = Area(
        roster.x, (roster.bottom + _GAP if company else safe.top) + width / SHAPE / 2, width, width / SHAPE
    )
    clock = Area(safe.left + _CLOCK / 2, safe.top + _CLOCK / 2, _CLOCK, _CLOCK)
    hint = Area(safe.x, safe.bottom - _NOTICE - _HINT_HEIGHT / 2, _HINT_WIDTH, _HINT_HEIGHT)
    scene, below = screen, radar.bottom
    if company and safe.tall:
        scene = Area(screen.x, (below + hint.top) / 2, screen.width, hint.top - below)
    elif company:
        scene = Area(radar.left / 2, screen.y, radar.left, screen.height)
        hint = hint._replace(x=radar.x, width=min(_HINT_WIDTH, width))
    between = radar.left - clock.right - 2 * _GAP
    if company and not safe.tall:
        banner = Area((clock.right + radar.left) / 2, clock.y, between, _BANNER)
    elif (centred := min(between, 2 * (radar.left - _GAP - safe.x))) >= _NARROWEST_BANNER:
        banner = Area(safe.x, clock.y, centred, _BANNER)
    else:
        banner = Area(safe.x, below + _GAP + _BANNER / 2, safe.width, _BANNER)
    verdict = Area(safe.x, max(clock.y, safe.y - _VERDICT_ABOVE), safe.width, _BANNER)
    avatar = Area(safe.left + 125, hint.top - 135, 250, 250)
    if company and not safe.tall:
        # The mouse is on this side of the screen too.
        avatar = clock.moved(y=_CLOCK + _GAP)
    return Layout(clock, radar, roster, scene, banner, verdict, avatar, hint)
