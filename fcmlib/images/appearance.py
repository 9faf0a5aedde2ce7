"""From the values that a file stores to the picture that a viewer shows.

Every array here has rows, columns and channels as its last three axes.
"""

from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray


def upright(image: NDArray[Any], orientation: int | None) -> NDArray[Any]:
    """Undo one of the eight orientations that TIFF and EXIF number."""
    if orientation in (5, 6, 7, 8):
        image = image.swapaxes(-3, -2)
    if orientation in (3, 4, 7, 8):
        image = np.flip(image, -3)
    if orientation in (2, 3, 6, 7):
        image = np.flip(image, -2)
    return image


def full_scale(image: NDArray[Any]) -> int:
    """Return the value that stands for white, or for wholly opaque."""
    return 1 if image.dtype.kind == "f" else np.iinfo(image.dtype).max


def to_srgb(image: NDArray[Any], profile: bytes | None) -> NDArray[Any]:
    """Convert RGB or CMYK to sRGB of the same depth. Grey stays as it is."""
    space = {3: "RGB", 4: "CMYK"}.get(image.shape[-1])
    # Viewers ignore a profile that is corrupt, or was left behind for another kind of colour.
    fits = isinstance(profile, bytes) and profile[16:20].decode("latin-1").strip() == space
    if profile and fits and image.dtype in (np.uint8, np.uint16):
        with suppress(ImportError, RuntimeError):  # a browser has no imagecodecs
            from imagecodecs import cms_profile, cms_transform

            rows = np.ascontiguousarray(image.reshape(-1, *image.shape[-2:]))
            rows = cms_transform(
                rows, profile, cms_profile("srgb"), colorspace=space, outcolorspace="RGB"
            )
            return rows.reshape(*image.shape[:-1], 3)
    if space == "CMYK":
        white = full_scale(image)
        return _like(image, (white - image[..., :3]) * (1 - image[..., 3:] / np.float32(white)))
    return image


def over_white(image: NDArray[Any], alpha: NDArray[Any]) -> NDArray[Any]:
    white = full_scale(image)
    opacity = alpha / np.float32(white)
    return _like(image, image * opacity + white * (1 - opacity))


def _like(image: NDArray[Any], values: NDArray[Any]) -> NDArray[Any]:
    return (values if image.dtype.kind == "f" else values.round()).astype(image.dtype)
