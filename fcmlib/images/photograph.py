"""Reading JPEG, PNG and the other formats that Pillow knows."""

from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, JpegImagePlugin, PngImagePlugin

from fcmlib.images.appearance import full_scale, over_white, to_srgb, upright
from fcmlib.images.limits import check_size

# `Image.open` stops below a phone camera's size, and only a global setting changes that. The
# readers themselves have no limit, and JPEG's takes no notice of a phone's second frame.
READERS = {b"\xff\xd8": JpegImagePlugin.JpegImageFile, b"\x89P": PngImagePlugin.PngImageFile}
PNG_DEPTH_AT = 24


def read_photograph(file: BinaryIO, header: bytes) -> NDArray[Any]:
    """Return the first frame, with its channels last."""
    image = READERS.get(header[:2], Image.open)(file)
    check_size(image.width * image.height)
    image.load()
    if image.format == "PNG" and header[PNG_DEPTH_AT] == 16 and image.mode.startswith("RGB"):
        from imagecodecs import png_decode  # Pillow keeps only the upper 8 bits

        file.seek(0)
        values, alpha = _split_alpha(png_decode(file.read()))
    else:
        values, alpha = _stored(image)
    values = to_srgb(values, image.info.get("icc_profile"))
    if alpha is not None:
        values = over_white(values, alpha)
    return upright(values, image.getexif().get(ExifTags.Base.Orientation))


def _stored(image: Image.Image) -> tuple[NDArray[Any], NDArray[Any] | None]:
    """Return the grey, RGB or CMYK values, and the alpha channel if there is one."""
    if image.mode.startswith(("I", "F")):
        levels = np.array(image)[..., None]
        if "transparency" in image.info:
            levels[levels == image.info["transparency"]] = full_scale(levels)
        return levels.astype(levels.dtype.newbyteorder("="), copy=False), None
    mode = {"1": "L", "L": "L", "LA": "L", "CMYK": "CMYK"}.get(image.mode, "RGB")
    if image.has_transparency_data:
        return _split_alpha(np.array(image.convert("RGBA").convert(f"{mode}A")))
    return np.atleast_3d(np.array(image.convert(mode))), None


def _split_alpha(values: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any] | None]:
    return (values, None) if values.shape[-1] == 3 else (values[..., :-1], values[..., -1:])
