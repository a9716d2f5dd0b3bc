"""Paints orbit.png, the last backdrop of a marathon. Run it in this folder; it needs Pillow."""

import math
import random

from PIL import Image

WIDTH, HEIGHT = 256, 224
BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]

# Each ramp runs from dark to light.
SKY = ["#0d0b1e", "#161338", "#241a52", "#3a2170", "#5c2a8a"]
GLOW = ["#161338", "#1b2f6e", "#2a62b8", "#5fb8f0", "#c8f4ff"]
SEA = ["#141c4a", "#1b2f6e", "#2148a0", "#2a62b8", "#3f8ae0"]
CLOUD = ["#1b2f6e", "#4a5ea8", "#8ea4dc", "#c8dcf8", "#f4f8ff"]
GIANT = ["#3a1838", "#8a3440", "#d0663c", "#f4a858", "#ffe0a0"]
MOON = ["#241a52", "#4c4468", "#8a84a0", "#c8c4d4", "#f4f8ff"]


def shade(ramp, level, x, y):
    """The step of a ramp for a level from 0 to 1, dithered."""
    step = level * (len(ramp) - 1) + BAYER[y % 4 * 4 + x % 4] / 16
    colour = ramp[max(0, min(len(ramp) - 1, int(step)))]
    return tuple(bytes.fromhex(colour[1:]))


def swirl(x, y):
    """Smooth, uneven waves from about -1 to 1."""
    return (math.sin(x + 2 * math.sin(y * 0.9)) + math.sin(y * 1.3 + 1.7 * math.sin(x * 0.6))) / 2


def lit(dx, dy):
    """The light on a ball, at a point given in radii from its centre. It comes from the top left."""
    return 0.25 - 0.4 * dx - 0.4 * dy + 0.5 * math.sqrt(1 - dx * dx - dy * dy)


def paint(x, y, stars):
    # The world below fills the foot of the picture, under a band of air.
    height = math.hypot(x - 128, y - 470) - 320
    if height < 0:
        cloud = swirl(x / 13, height / 3.5) + 0.4 * swirl(x / 5, height / 2)
        return shade(CLOUD if cloud > 0.4 else SEA, 0.95 + height / 90 - x / 900, x, y)
    if height < 12:
        return shade(GLOW, (1 - height / 12) ** 2, x, y)

    # The giant's ring passes in front of its lower half.
    dx, dy = (x - 38) / 19, (y - 92) / 19
    across, down = dx * 0.95 - dy * 0.3, dx * 0.3 + dy * 0.95
    ring = math.hypot(across, down * 3.6)
    is_giant = math.hypot(dx, dy) < 1
    if 1.3 < ring < 1.8 and abs(ring - 1.58) > 0.04 and (down > 0 or not is_giant):
        return shade(GIANT, 0.8 - across / 8, x, y)
    if is_giant:
        return shade(GIANT, lit(dx, dy) + 0.1 * math.sin(down * 11), x, y)

    dx, dy = (x - 226) / 11, (y - 34) / 11
    if math.hypot(dx, dy) < 1:
        return shade(MOON, lit(dx, dy) - 0.25 * (swirl(x / 1.6, y / 1.6) > 0.5), x, y)

    if stars.random() < 0.008:
        return shade(MOON, 0.3 + 0.7 * stars.random(), x, y)
    band = math.exp(-(((y - 130 + x * 0.45) / 42) ** 2))
    return shade(SKY, 0.1 + band * (0.6 + 0.3 * swirl(x / 17, y / 14)), x, y)


def main():
    stars = random.Random(5)
    picture = Image.new("RGB", (WIDTH, HEIGHT))
    picture.putdata([paint(x, y, stars) for y in range(HEIGHT) for x in range(WIDTH)])
    picture.save("orbit.png", optimize=True)


main()
