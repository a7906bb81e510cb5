"""Named slots of pixels on the GPU. The names are few and fixed, so GPU memory is bounded."""

import numpy as np
import zengl
from numpy.typing import NDArray

BLANK = np.zeros((1, 1, 4), np.uint8)


class Textures:
    def __init__(self, gl: zengl.Context) -> None:
        self._gl = gl
        self._shown: dict[str, NDArray[np.uint8]] = {}
        self.images: dict[str, zengl.Image] = {}

    def write(self, slot: str, pixels: NDArray[np.uint8]) -> None:
        """`pixels` are rows of RGBA, or of single values."""
        size = (pixels.shape[1], pixels.shape[0])
        image = self.images.get(slot)
        if image is None or image.size != size:
            if image:
                self._gl.release(image)
            image = self.images[slot] = self._gl.image(size, "rgba8unorm" if pixels.ndim == 3 else "r8unorm")
        image.write(np.ascontiguousarray(pixels))

    def show(self, slot: str, pixels: NDArray[np.uint8]) -> None:
        if self._shown.get(slot) is not pixels:
            self._shown[slot] = pixels
            self.write(slot, pixels)

    def borrow(self, slot: str, image: zengl.Image) -> None:
        self.images[slot] = image

    def release(self, slot: str) -> None:
        del self._shown[slot]
        self._gl.release(self.images.pop(slot))

    def forget(self) -> None:
        self._shown.clear()

    def wipe(self, slot: str) -> None:
        """Forget a picture, here and on the GPU."""
        if slot in self._shown:
            self.show(slot, BLANK)
