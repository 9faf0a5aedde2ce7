"""Reading TIFF, which holds measurements as often as it holds pictures."""

from math import prod
from struct import calcsize, unpack
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import TiffImagePlugin
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TIFF, TiffFile

from fcmlib.images.appearance import full_scale, over_white, to_srgb, upright
from fcmlib.images.limits import Refusal, check_size

# The interpretations that a colour profile can describe, with their numbers of channels.
COLOUR_MODELS = {
    (PHOTOMETRIC.RGB, 3),
    (PHOTOMETRIC.YCBCR, 3),
    (PHOTOMETRIC.PALETTE, 3),
    (PHOTOMETRIC.SEPARATED, 4),
}


def read_tiff(file: BinaryIO) -> NDArray[Any]:
    """Return the image or the stack, with the samples of a pixel last."""
    with TiffFile(file) as tiff:
        parts = _full_size_series(tiff)
        page, n_values = parts[0].keyframe, len(parts) * parts[0].size
        check_size(n_values // page.samplesperpixel, page.samplesperpixel)
        _check_complete(tiff, parts)
        stack = _stack_shape(parts)
        if _needs_pillow(page):
            pages = np.array([_rgb_by_pillow(file, each.index) for part in parts for each in part])
            return pages.reshape(stack + pages.shape[1:])
        planes = np.array([part.asarray() for part in parts]).reshape(-1, *page.shaped)
        stored = np.moveaxis(planes, 1, -1).reshape(*stack, page.imagelength, page.imagewidth, -1)
        stored = upright(stored, page.tags.valueof("Orientation"))
        image = _shown(stored, page)
        if (declared := page.tags.valueof("GDAL_NODATA")) is None:
            return image
        missing = _equals_no_data(stored, float(declared.replace(",", ".")))
        if page.photometric != PHOTOMETRIC.MINISBLACK and stored.dtype == np.uint8:
            # In a picture, no data is a colour: with 0 declared, pure red is still data.
            missing = np.asarray(missing.all(axis=-1, keepdims=True))
        elif image.shape != stored.shape:
            missing = missing[..., :1]
        return np.ma.array(image, mask=np.broadcast_to(missing, image.shape).copy())


def _full_size_series(tiff: TiffFile) -> list[Any]:
    """Return the series of pages that make up the image, without thumbnails or pyramid levels."""
    series = [each for each in tiff.series if each.keyframe.photometric != PHOTOMETRIC.MASK]
    areas = [each.keyframe.imagelength * each.keyframe.imagewidth for each in series]
    parts = [
        each
        for each, area in zip(series, areas, strict=True)
        if area == max(areas) or (2 * area > max(areas) and not each.keyframe.is_reduced)
    ]
    if len({(each.shape, each.dtype, each.keyframe.photometric) for each in parts}) > 1:
        raise Refusal(
            f"holds images of different sizes or kinds, {[each.shape for each in parts[:5]]}. "
            "Read the one that you want with tifffile.imread(path, series=...)."
        )
    return parts


def _check_complete(tiff: TiffFile, parts: list[Any]) -> None:
    """Refuse a file that ends early, of which tifffile would return the part that it finds."""
    file, link_size = tiff.filehandle, tiff.tiff.offsetsize
    file.seek(tiff.pages.next_page_offset or 0)
    chain_ends = file.read(link_size) == bytes(link_size)
    promised = (tiff.imagej_metadata or {}).get("images", 1) * parts[0].keyframe.size
    pages = [page for part in parts for page in part]
    if not chain_ends or None in pages or sum(part.size for part in parts) < promised:
        raise ValueError("pages are missing")
    for page in pages:
        ends = map(sum, zip(page.dataoffsets, page.databytecounts, strict=True))
        if max(ends) > page.parent.filehandle.size:
            raise ValueError("pixels are missing")
    if any(_tags_overrun(part.keyframe) for part in parts):
        raise ValueError("tags are missing")


def _tags_overrun(page: Any) -> bool:
    """Whether a tag's value, such as the palette, lies past the end of the file."""
    file, layout = page.parent.filehandle, page.parent.tiff
    file.seek(page.offset)
    for _ in range(*unpack(layout.tagnoformat, file.read(layout.tagnosize))):
        _, kind, count, value = unpack(layout.tagheaderformat, file.read(layout.tagsize))
        size = count * calcsize("=" + TIFF.DATA_FORMATS.get(kind, ""))
        if size > len(value) and unpack(layout.offsetformat, value)[0] + size > file.size:
            return True
    return False


def _stack_shape(parts: list[Any]) -> tuple[int, ...]:
    """Return the axes that come before a slice's rows and columns."""
    shape, page = parts[0].shape, parts[0].keyframe
    n_pages = parts[0].size // page.size
    leading = next((shape[:n] for n in range(len(shape)) if prod(shape[:n]) == n_pages), [n_pages])
    return tuple(length for length in (len(parts), *leading, page.imagedepth) if length > 1)


def _needs_pillow(page: Any) -> bool:
    """Whether the colours are Lab, or YCbCr, which tifffile converts only inside JPEG."""
    converted = "JP" in COMPRESSION(page.compression).name and page.compression != COMPRESSION.OJPEG
    if page.photometric == PHOTOMETRIC.YCBCR:
        return not converted
    return page.photometric == PHOTOMETRIC.CIELAB


def _rgb_by_pillow(file: BinaryIO, index: int) -> NDArray[Any]:
    file.seek(0)
    image = TiffImagePlugin.TiffImageFile(file)
    image.seek(index)
    return to_srgb(np.array(image.convert("RGB")), image.info.get("icc_profile"))


def _shown(stored: NDArray[Any], page: Any) -> NDArray[Any]:
    """Resolve what the tags say about colour. Plain grey, RGB and bands stay as they are."""
    image, alpha = stored, None
    if _has_alpha(stored, page):
        image, alpha = stored[..., :-1], stored[..., -1:]
        if page.extrasamples[0] == EXTRASAMPLE.ASSOCALPHA:  # stored multiplied by the opacity
            white = full_scale(image)
            straight = image * float(white) / np.where(alpha > 0, alpha, white)
            image = straight.clip(0, white).astype(image.dtype)
    if page.photometric == PHOTOMETRIC.PALETTE:
        palette = page.colormap.T // (256 if page.colormap.max() > 255 else 1)
        image = palette.astype(np.uint8).take(image[..., 0], axis=0)
    elif image.dtype.kind in "bu" and page.photometric <= PHOTOMETRIC.MINISBLACK:
        white = 2**page.bitspersample - 1
        if white < 255:
            image, white = image * np.uint8(255 // white), 255
        if page.photometric == PHOTOMETRIC.MINISWHITE:
            image = white - image
    if (page.photometric, image.shape[-1]) in COLOUR_MODELS:
        image = to_srgb(image, page.iccprofile)
    return image if alpha is None else over_white(image, alpha)


def _has_alpha(stored: NDArray[Any], page: Any) -> bool:
    if page.extrasamples not in ((EXTRASAMPLE.ASSOCALPHA,), (EXTRASAMPLE.UNASSALPHA,)):
        return False
    # Writers call any fourth band alpha. A measured band is nowhere wholly opaque.
    if stored.dtype == np.uint8:
        return True
    return stored.dtype.kind in "uf" and stored[..., -1].max() == full_scale(stored)


def _equals_no_data(values: NDArray[Any], declared: float) -> NDArray[np.bool_]:
    if values.dtype.kind != "f":
        return values == declared
    if np.isnan(declared):
        return np.isnan(values)
    # The largest float32 is a usual choice, and the tag's text rounds it to as little as 3.4e38.
    if abs(declared) >= 3.4e38:
        return np.sign(declared) * values >= np.float64(3.39e38)
    return values == values.dtype.type(declared)
