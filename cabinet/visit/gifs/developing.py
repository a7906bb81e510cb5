"""From an order to its pictures and files, all in memory."""

import numpy as np

from cabinet.art.palette import SEAT_COLOURS
from cabinet.graphics import fonts
from cabinet.phones.messages import GifFiles
from cabinet.visit.gifs import artwork, encoding
from cabinet.visit.gifs.heads import heads
from cabinet.visit.gifs.messages import Delivery, Order


def develop(order: Order) -> Delivery:
    fonts.choose(order.branding.font_choice)
    cut, colour = heads(order.snapshots, order.model_dir), SEAT_COLOURS[order.seat]
    cards = artwork.cards(cut, colour, order.caption, order.branding)
    files = GifFiles(encoding.gif(cards), encoding.mp4(cards))
    return Delivery(order.seat, tuple(map(np.asarray, artwork.discs(cut, colour))), files)
