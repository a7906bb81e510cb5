"""The venue's colours and logo, as the files that a phone fetches."""

import io
from functools import lru_cache
from typing import NamedTuple


class PadLook(NamedTuple):
    colours: tuple[tuple[str, tuple[float, ...]], ...] = ()
    """Variables of look.css, each with red, green and blue from 0 to 1."""
    logo: bytes = b""
    """Rows of RGBA."""
    logo_size: tuple[int, int] = (0, 0)


def style_sheet(look: PadLook) -> bytes:
    """To follow look.css."""
    variables = (
        f"--{name}: #{bytes(round(255 * value) for value in colour[:3]).hex()};"
        for name, colour in look.colours
    )
    return f":root {{ {' '.join(variables)} }}\n".encode()


@lru_cache(maxsize=1)
def logo_png(look: PadLook) -> bytes:
    # Most cabinets have no logo, and their server is smaller without Pillow.
    from PIL import Image

    file = io.BytesIO()
    Image.frombytes("RGBA", look.logo_size, look.logo).save(file, "PNG")
    return file.getvalue()
