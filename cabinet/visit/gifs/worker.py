"""The GIF process. It starts with the filming, as a Pi takes seconds to load its libraries."""

import os
import time

from cabinet.core.link import Link

_HEARTBEAT_S = 5.0


def serve(link: Link, _: None) -> None:
    # The game and the tracker come first, also while the libraries load.
    os.nice(5)
    import cv2

    from cabinet.visit.gifs.rendering import render

    cv2.setNumThreads(1)
    spoke_at = float("-inf")
    while True:
        if (now := time.monotonic()) - spoke_at >= _HEARTBEAT_S:
            spoke_at = now
            link.send(None)
        for request in link.receive(_HEARTBEAT_S):
            link.send(render(request))
