"""Discs, holes and players. Red wears a ring and yellow a star, so colour is never the only sign."""

import math
from collections.abc import Callable

from PIL import Image

from brush import (BLUE, CLEAR, CYAN, GREEN, GREY, LIT_BLUE, NIGHT, ORANGE, PURPLE, RED, SLATE, WHITE,
                   YELLOW, bevelled, canvas, outlined, stamp)


def radial(size: int, shade: Callable[[float, float, float, float], int]) -> Image.Image:
    """Colours each pixel by its offset from the centre, its distance, and how it faces the light."""
    image, pen = canvas(size, size)
    for x in range(size):
        for y in range(size):
            dx, dy = x + 0.5 - size / 2, y + 0.5 - size / 2
            distance = math.hypot(dx, dy)
            pen.point((x, y), shade(dx, dy, distance, -(dx + dy) / distance / math.sqrt(2)))
    return image


def marked(hue: int, size: int, dx: float, dy: float) -> bool:
    if hue == RED:
        # The radii are chosen to look round at each size.
        inner, outer = {24: (2.8, 5.4)}.get(size, (size * 0.105, size * 0.215))
        return inner < math.hypot(dx, dy) < outer
    return abs(dx) ** 0.72 + abs(dy) ** 0.72 < (size * 0.31) ** 0.72


def disc(size: int, hue: int, shift: int = 0) -> Image.Image:
    """`shift` is 1 for a gleaming disc and -1 for a dimmed one."""
    ramp = [hue - 2, hue - 2, hue - 1, hue, hue + 1, WHITE]
    dark, base, light = ramp[2 + shift : 5 + shift]

    def shade(dx: float, dy: float, distance: float, facing: float) -> int:
        if distance > size / 2 - 0.6:
            return CLEAR
        if distance > size / 2 - 1.6:
            return dark
        if distance > size * 0.41 - 1.5 and abs(facing) > 0.6:
            return light if facing > 0 else dark
        if marked(hue, size, dx, dy):
            return dark
        return light if marked(hue, size, dx - 1, dy - 1) and shift >= 0 else base

    return radial(size, shade)


def ghost(size: int, hue: int) -> Image.Image:
    def shade(dx: float, dy: float, distance: float, _: float) -> int:
        dashed = size * 0.3 - 0.6 < distance < size * 0.3 + 0.6 and min(abs(dx), abs(dy)) > 1
        return hue if dashed else CLEAR

    return radial(size, shade)


def hole(size: int, face: int = BLUE) -> Image.Image:
    radius = size * 0.41

    def shade(dx: float, dy: float, distance: float, facing: float) -> int:
        if distance < radius:
            return CLEAR
        if distance < radius + 1.2:
            return BLUE + 1 if facing < -0.55 else BLUE - 1
        return face

    return radial(size, shade)


def rack(size: int) -> list[Image.Image]:
    """The cells of a sheet, in the order of `Piece` in src/view/rack.rs."""
    discs = [disc(size, hue, shift) for shift in (0, 1, -1) for hue in (RED, YELLOW)]
    ring = radial(size, lambda x, y, far, _: WHITE if size * 0.41 < far < size / 2 + 0.3 else CLEAR)
    pip = outlined(radial(size, lambda x, y, far, _: WHITE if far < 2 else CLEAR))
    return [*discs, ghost(size, RED), ghost(size, YELLOW), hole(size), hole(size, LIT_BLUE), ring, pip]


def board(size: int, rows: list[str]) -> Image.Image:
    """A framed board from rows of `r`, `y` and `.`, in which capitals are winning discs."""
    width, height = len(rows[0]) * size, len(rows) * size
    image, pen = canvas(width + 4, height + 4)
    pen.rounded_rectangle((0, 0, width + 3, height + 3), 2, BLUE - 1)
    pen.rectangle((1, 1, width + 1, height + 1), BLUE + 1)
    pen.rectangle((2, 2, width + 1, height + 1), NIGHT)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            layers = [disc(size, RED if letter in "rR" else YELLOW)] * (letter != ".") + [hole(size)]
            for layer in layers + [rack(size)[10]] * letter.isupper():
                stamp(image, layer, 2 + x * size, 2 + y * size)
    return image


def eyes(image: Image.Image, mood: str, y: int, color: int = NIGHT) -> None:
    shapes = {
        "calm": [".o#.", ".##.", ".##."],
        "blinking": ["....", "....", "####"],
        "glad": ["....", ".##.", "#..#"],
        "sad": ["..##", "##..", ".#t.", "..t.", "..t."],
    }
    for dy, row in enumerate(shapes[mood]):
        for dx, letter in enumerate(row):
            right = 22 - dx if mood == "sad" else 19 + dx
            for x in (9 + dx, right) if letter != "." else ():
                image.putpixel((x, y + dy), {"#": color, "o": WHITE, "t": BLUE + 1}[letter])


def mirrored(image: Image.Image) -> Image.Image:
    """The left half, and its mirror image on the right."""
    image.paste(image.crop((0, 0, 16, 32)).transpose(Image.Transpose.FLIP_LEFT_RIGHT), (16, 0))
    return image


def fox(mood: str) -> Image.Image:
    image, pen = canvas(32, 32)
    droop = 4 * (mood == "sad")
    pen.ellipse((8, 18, 23, 32), RED - 1)
    pen.line((4, 20, 9, 25) if mood == "glad" else (7, 27, 9, 24), RED - 1, 3)
    pen.ellipse((12, 22, 19, 31), WHITE)
    pen.rectangle((9, 29, 13, 30), RED - 2)
    pen.polygon([(4 - droop // 2, 1 + droop), (13, 7), (5, 13)], RED)
    pen.ellipse((4, 5, 27, 23), RED)
    pen.polygon([(1, 17), (6, 12), (9, 22)], RED)
    pen.polygon([(6 - droop // 2, 5 + droop // 2), (9, 7), (6, 9)], RED - 2)
    pen.polygon([(2, 17), (9, 16), (13, 17), (15, 15), (15, 23), (10, 22)], WHITE)
    pen.rectangle((15, 17, 15, 18), NIGHT)
    pen.point({"glad": [(14, 20), (15, 20), (15, 21)], "sad": [(14, 21), (15, 20)]}.get(mood, [(14, 20), (15, 19)]), RED - 1)
    pen.line((0, 31, 31, 31), CLEAR)
    image = bevelled(mirrored(image), RED)
    eyes(image, mood, 12)
    return outlined(image)


def chick(mood: str) -> Image.Image:
    image, pen = canvas(32, 32)
    pen.rectangle((10, 29, 13, 30), ORANGE)
    pen.ellipse((4, 6, 27, 28), YELLOW)
    pen.ellipse((1, 12, 5, 19) if mood == "glad" else (2, 18, 6, 25), YELLOW)
    pen.line((15, 6, 13, 3), YELLOW, 2)
    pen.line((15, 6, 15, 2), YELLOW)
    pen.ellipse((10, 21, 21, 26), YELLOW + 1)
    pen.rectangle((7, 17, 9, 18), RED + 1)
    pen.polygon([(13, 17), (15, 15), (15, 19)], ORANGE)
    pen.line((14, 18, 15, 18), RED - 1 if mood == "glad" else ORANGE - 1)
    image = bevelled(mirrored(image), YELLOW)
    eyes(image, mood, 13)
    return outlined(image)


def robot(level: int, mood: str) -> Image.Image:
    """From 0, the easiest: one aerial, two aerials, horns, a crown."""
    image, pen = canvas(32, 32)
    glow = [GREEN + 1, CYAN, RED + 1, PURPLE + 1][level]
    pen.rectangle((10, 28, 13, 30), SLATE)
    pen.rounded_rectangle((9, 22, 22, 28), 2, GREY)
    pen.line((3, 20, 8, 25) if mood == "glad" else (6, 28, 8, 24), GREY, 2)
    pen.rectangle((15, 25, 15, 26), glow)
    pen.rectangle((2, 12, 4, 17), GREY)
    pen.rounded_rectangle((4, 7, 27, 23), 7 - min(level, 2) * 2, YELLOW)
    if level < 2:
        x = 15 - 5 * level
        pen.line((x, 3, x, 6), GREY)
        pen.rectangle((x - 1, 1, x + level, 3), glow)
    elif level == 2:
        pen.polygon([(4, 1), (10, 6), (6, 6)], WHITE)
    else:
        pen.polygon([(9, 6), (8, 1), (12, 4), (15, 1), (15, 6)], ORANGE + 1)
        pen.line((9, 6, 15, 6), ORANGE)
        pen.point((15, 4), RED)
    pen.rounded_rectangle((7, 10, 24, 20), 2, NIGHT)
    pen.point({"glad": [(13, 17), (14, 18), (15, 18)], "sad": [(14, 18), (15, 17)]}.get(mood, [(14, 18), (15, 18)]), glow)
    image = bevelled(mirrored(image), YELLOW)
    eyes(image, mood, 12, glow)
    return outlined(image)


def players() -> list[list[Image.Image]]:
    moods = ["calm", "blinking", "glad", "sad"]
    robots = [[robot(level, mood) for mood in moods] for level in range(4)]
    return [[fox(mood) for mood in moods], [chick(mood) for mood in moods], *robots]
