"""The largest image that is read, and the error for a sound file that is refused."""

# The largest phone cameras take 200 megapixels.
MAX_PIXELS = 250_000_000


class Refusal(ValueError):
    """A file is not read, though it may be undamaged. The message follows the file's name."""


def check_size(n_pixels: int, n_channels: int = 1) -> None:
    if n_pixels * max(n_channels, 4) > 4 * MAX_PIXELS:
        raise Refusal(
            f"is past the limit of {MAX_PIXELS:,} pixels of up to four channels. "
            "Shrink or crop it first."
        )
