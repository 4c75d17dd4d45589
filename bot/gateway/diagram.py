"""The body diagram. It brings its own background, so it reads the same on any theme."""

import io
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from bot.ui import body
from bot.ui.reply import Region

_SIZE, _SMOOTH = (560, 380), 2
_CARD, _INK, _DIM, _BARE, _STEEL = "#1F242B", "#F2F4F7", "#AEB7C2", "#59636F", "#7FB2E5"
_HURT = {"scarred": "#D9C58A", "injured": "#FFB347", "useless": "#FF7A6E", "lost": "#FF7A6E"}
Point = tuple[int, int]
# Seen from the front: each part's two ends and its width, then where its label goes.
_PARTS: dict[str, tuple[Point, Point, int, Point]] = {
    "head": ((280, 52), (280, 58), 56, (150, 18)),
    "body": ((280, 132), (280, 182), 80, (410, 18)),
    "right-arm": ((224, 118), (200, 212), 26, (150, 140)),
    "left-arm": ((336, 118), (360, 212), 26, (410, 140)),
    "right-leg": ((259, 240), (250, 342), 32, (150, 262)),
    "left-leg": ((301, 240), (310, 342), 32, (410, 262)),
}


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _capsule(pen: ImageDraw.ImageDraw, ends: tuple[Point, Point], width: int, colour: str) -> None:
    points = [(x * _SMOOTH, y * _SMOOTH) for x, y in ends]
    pen.line(points, colour, width * _SMOOTH)
    for point in points:
        pen.circle(point, width * _SMOOTH / 2 - 1, colour)


@lru_cache(maxsize=64)
def png(regions: tuple[Region, ...]) -> bytes:
    large = Image.new("RGB", (_SIZE[0] * _SMOOTH, _SIZE[1] * _SMOOTH), _CARD)
    pen = ImageDraw.Draw(large)
    for region in regions:
        start, end, width, _ = _PARTS[region.key]
        fill = _HURT.get(region.injury, _BARE)
        _capsule(pen, (start, end), width, _STEEL if region.armour else fill)
        inner = width - (4 + min(region.armour or 0, 8))
        _capsule(pen, (start, end), inner, _CARD if region.injury == "lost" else fill)
    image = large.reduce(_SMOOTH)
    pen = ImageDraw.Draw(image)
    for region in regions:
        (x, y), (name, armour) = _PARTS[region.key][3], body.caption(region)
        rows = (name, _INK), (armour, _STEEL if region.armour else _DIM)
        for text, colour in (*rows, (region.injury, _HURT.get(region.injury))):
            pen.text((x, y), text, colour, _font(25), "ra" if x < _SIZE[0] / 2 else "la")
            y += 30 * bool(text)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()
