"""From a request to its pictures and files, all in memory."""

import numpy as np

from cabinet.art.palette import SEAT_COLOURS
from cabinet.graphics import fonts
from cabinet.phones.messages import GifFiles
from cabinet.visit.gifs import artwork, encoding
from cabinet.visit.gifs.heads import heads
from cabinet.visit.gifs.messages import GifRequest, GifResult


def render(request: GifRequest) -> GifResult:
    fonts.choose(request.branding.font_choice)
    cut, colour = heads(request.snapshots, request.model_dir), SEAT_COLOURS[request.seat]
    cards = artwork.cards(cut, colour, request.caption, request.branding)
    files = GifFiles(encoding.gif(cards), encoding.mp4(cards))
    return GifResult(request.seat, tuple(map(np.asarray, artwork.discs(cut, colour))), files)
