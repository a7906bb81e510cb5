"""The GIF process: it cuts out, decorates and encodes, all in memory."""

import os

import cv2
import numpy as np

from cabinet.art.palette import SEAT_COLOURS
from cabinet.core.link import Link
from cabinet.graphics import fonts
from cabinet.phones.messages import GifFiles
from cabinet.visit.gifs import artwork, encoding
from cabinet.visit.gifs.heads import heads
from cabinet.visit.gifs.messages import Delivery, Order


def serve(link: Link, _: None) -> None:
    # The results are being drawn meanwhile, and they come first.
    os.nice(5)
    cv2.setNumThreads(1)
    while True:
        link.send(develop(link.receive_one()))


def develop(order: Order) -> Delivery:
    fonts.choose(order.branding.font_choice)
    cut, colour = heads(order.snapshots, order.model_dir), SEAT_COLOURS[order.seat]
    cards = artwork.cards(cut, colour, order.caption, order.branding)
    files = GifFiles(encoding.gif(cards), encoding.mp4(cards))
    return Delivery(order.seat, tuple(map(np.asarray, artwork.discs(cut, colour))), files)
