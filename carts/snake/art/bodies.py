"""Paints 10/bodies.png, 6/bodies.png and 4/bodies.png. Needs Pillow: `python3 bodies.py`.

A row is one way through a cell: for each heading (right, down, left, up), a left bend, straight
on and a right bend. The columns are the body, a bulge, a small bulge, and then the tail, with its
tip one pixel further back in each.
"""

import math
from pathlib import Path

from PIL import Image

OUTLINE, SHADE, SKIN, LIGHT = "#173b3a", "#27773f", "#5cbf48", "#bdee7a"
HEADINGS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
MARGIN, TAIL_CELLS = 2, 3
# By cell size: the radius of the body, of a bulge and of a small bulge.
RADII = {10: (5, 6.9, 6.1), 6: (3, 4.2, 3.7), 4: (2, 3.1, 2.7)}


def disc(x, y, radius):
    """The pixels whose centres lie in a circle."""
    span = range(-8, 9)
    near = ((int(x) + i, int(y) + j) for i in span for j in span)
    return {(i, j) for i, j in near if math.hypot(i + 0.5 - x, j + 0.5 - y) <= radius}


def shade(shape, outlined):
    """Colours a set of pixels as if lit from the top left."""
    inside = shape
    if outlined:
        inside = {(x, y) for x, y in shape if all((x + i, y + j) in shape for i, j in HEADINGS)}
    colors = dict.fromkeys(shape, OUTLINE)
    for x, y in inside:
        lit = (x - 1, y) not in inside or (x, y - 1) not in inside
        dark = (x + 1, y) not in inside or (x, y + 1) not in inside
        colors[x, y] = SKIN if lit == dark else LIGHT if lit else SHADE
    return colors


def tube(cell, enter, leave, from_tip):
    """The body through a cell whose far side is `from_tip` pixels from the tip of the tail."""
    shape, tip = set(), 1.6 if cell > 4 else 1
    for quarter in range(-2 * cell, 6 * cell + 1):
        along = quarter / 4
        length = from_tip - cell + along
        if length >= tip:
            thickness = min((length - tip) / (1.7 * cell), 1) ** 0.8
            dx, dy = enter if along < cell / 2 else leave
            x, y = (cell / 2 + d * (along - cell / 2) for d in (dx, dy))
            shape |= disc(x, y, tip + (RADII[cell][0] - tip) * thickness)
    return shape


def paint(cell):
    side, whole = cell + 2 * MARGIN, 9 * cell
    square = {(x, y) for x in range(cell) for y in range(cell)}
    sheet = Image.new("RGBA", (side * (3 + TAIL_CELLS * cell), side * 12))
    for row in range(12):
        enter, leave = HEADINGS[row // 3], HEADINGS[(row // 3 + row % 3 - 1) % 4]
        body = tube(cell, enter, leave, whole)
        lumps = [disc(cell / 2, cell / 2, radius) for radius in RADII[cell][1:]]
        sprites = [(body, square)] + [(body | lump, lump | square) for lump in lumps]
        sprites += [(tube(cell, enter, leave, n + 1), square) for n in range(TAIL_CELLS * cell)]
        for column, (shape, kept) in enumerate(sprites):
            for (x, y), color in shade(shape, outlined=cell > 4).items():
                if (x, y) in kept:
                    left, top = column * side + MARGIN + x, row * side + MARGIN + y
                    sheet.paste(color, (left, top, left + 1, top + 1))
    # An indexed file is half the size, which counts in an exported page.
    sheet = sheet.quantize(5, Image.Quantize.FASTOCTREE)
    sheet.save(Path(__file__).parent / str(cell) / "bodies.png", optimize=True)


if __name__ == "__main__":
    for size in RADII:
        paint(size)
