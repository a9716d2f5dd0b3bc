"""Paints the cart's pictures. Run it in this folder, with Pillow: `python3 paint.py`."""

import math
import random
from itertools import pairwise

from PIL import Image

import icons
import pieces
from brush import (BLUE, CLEAR, CYAN, DARK_WOOD, DUSK, GREY, NIGHT, ORANGE, RED, WHITE, WOOD, YELLOW,
                   bevelled, canvas, outlined, save, sheet, stamp)

Stroke = list[tuple[int, int]]
HORIZON, PIER = 152, 182


def sky(width: int, height: int) -> Image.Image:
    """Night fading to the last of the sunset, with a woven edge between bands."""
    image, pen = canvas(width, height)
    bands = [NIGHT, DUSK, DUSK + 1, DUSK + 2, DUSK + 3, DUSK + 4]
    weave = [[0, 2], [3, 1]]
    for y in range(height):
        depth = 5.7 * (y / height) ** 1.5
        for x in range(width):
            early = (depth % 1 - 0.6) * 10 > weave[y % 2][x % 2] + 0.5
            pen.point((x, y), bands[min(int(depth) + early, 5)])
    chance = random.Random(4)
    for _ in range(width * height // 600):
        star = (chance.randrange(width), int(height * 0.7 * chance.random() ** 1.4))
        pen.point(star, chance.choice([BLUE - 1, BLUE - 1, GREY, BLUE + 1]))
    return image


def harbour() -> Image.Image:
    image, pen = canvas(256, 224)
    image.paste(sky(256, HORIZON))
    chance = random.Random(7)
    moon = pieces.radial(20, lambda x, y, far, _: YELLOW + 1 if far < 10 and math.hypot(x - 5, y + 3) > 8.5 else CLEAR)
    stamp(image, moon, 8, 22)
    for x, y, length in [(-6, 88, 44), (14, 84, 18), (214, 70, 50), (226, 66, 20), (96, 100, 60), (112, 96, 26)]:
        pen.rounded_rectangle((x, y, x + length, y + 4), 2, DUSK + 2 + (y > 90))
    for x in range(256):
        hill = max(13 - abs(x - 30) / 5, 9 - abs(x - 205) / 7) + 1.5 * math.sin(x / 6)
        pen.line((x, HORIZON - max(hill, 0), x, HORIZON), DUSK + 1)
        if hill > 4 and chance.random() < 0.16:
            pen.point((x, HORIZON - chance.randrange(1, int(hill) - 1)), ORANGE + 1)
    pen.rectangle((0, HORIZON, 255, PIER), DUSK)
    for y in range(HORIZON + 1, PIER, 2):
        for _ in range(7):
            x, near = chance.randrange(-8, 256), (y - HORIZON) // 8
            pen.line((x, y, x + chance.randrange(4, 18), y), DUSK + max(4 - near, 1) - chance.randrange(2))

    pen.rectangle((0, PIER, 255, 195), ORANGE - 1)
    pen.line((0, PIER, 255, PIER), ORANGE)
    for x in range(-8, 264, 17):
        pen.line((x, PIER + 1, x + (x - 128) // 12, 194), WOOD)
        pen.point((x + 8, PIER + 3), WOOD)
    pen.line((0, 195, 255, 195), WOOD)
    pen.rectangle((0, 196, 255, 223), DARK_WOOD)
    for y in range(199, 224, 4):
        for x in (chance.randrange(-10, 6), chance.randrange(238, 252)):
            pen.line((x, y, x + 14, y), ORANGE - 2)
    return image


def lettering(size: tuple[int, int], strokes: list[Stroke], hue: int, nib: int) -> Image.Image:
    """Strokes of a round nib, bevelled, standing out from a dark side."""
    image, pen = canvas(*size)
    for stroke in strokes:
        for (x0, y0), (x1, y1) in pairwise(stroke):
            steps = max(abs(x1 - x0), abs(y1 - y0))
            for step in range(steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                pen.ellipse((x, y, x + nib - 1, y + nib - 1), hue)
    result, _ = canvas(*size)
    for depth in (1, 2, 3):
        stamp(result, image.point(lambda index: hue - 2 if index == hue else index), 0, depth)
    stamp(result, bevelled(image, hue), 0, 0)
    return outlined(result)


def moved(strokes: list[Stroke], dx: int, dy: int) -> list[Stroke]:
    return [[(x + dx, y + dy) for x, y in stroke] for stroke in strokes]


def logo() -> Image.Image:
    bowl = [(15, 2), (12, 0), (5, 0), (2, 2), (0, 6), (0, 14), (2, 18), (5, 20), (12, 20), (15, 18)]
    letters = {
        "C": [bowl],
        "O": [bowl, [(15, 2), (17, 6), (17, 14), (15, 18)]],
        "N": [[(0, 20), (0, 0), (16, 20), (16, 0)]],
        "E": [[(14, 0), (0, 0), (0, 20), (14, 20)], [(0, 10), (10, 10)]],
        "T": [[(0, 0), (18, 0)], [(9, 0), (9, 20)]],
    }
    image, _ = canvas(200, 86)
    places = zip("CONNECT", (9, 34, 62, 89, 116, 140, 165), (5, 3, 2, 1, 2, 3, 5))
    top = [stroke for letter, x, y in places for stroke in moved(letters[letter], x, y)]
    stamp(image, lettering(image.size, top, CYAN, 7), 0, 0)
    f = [[(20, 0), (0, 0), (0, 30)], [(0, 15), (14, 15)]]
    u = [[(0, 0), (0, 21), (2, 26), (7, 30), (15, 30), (20, 26), (22, 21), (22, 0)]]
    r = [[(0, 30), (0, 0), (13, 0), (18, 2), (20, 6), (20, 10), (18, 14), (13, 16), (0, 16)], [(11, 17), (21, 30)]]
    stamp(image, lettering(image.size, moved(f, 26, 39) + moved(u, 105, 39) + moved(r, 142, 39), YELLOW, 11), 0, 0)
    coin, _ = canvas(48, 48)
    stamp(coin, pieces.disc(44, RED, -1), 2, 3)
    stamp(coin, pieces.disc(44, RED), 2, 1)
    stamp(image, outlined(coin), 55, 37)
    return image


def logo_zh() -> Image.Image:
    four = [[(0, 42), (0, 4), (42, 4), (42, 42)], [(0, 38), (42, 38)], [(15, 4), (14, 18), (8, 27)], [(27, 4), (27, 23), (30, 26), (35, 26)]]
    piece = [[(6, 0), (36, 0), (22, 12), (22, 42), (20, 45), (12, 45)], [(0, 23), (44, 23)]]
    game = [[(0, 11), (16, 11)], [(8, 0), (8, 46)], [(8, 14), (0, 31)], [(9, 18), (16, 25)], [(22, 6), (52, 6)], [(28, 0), (28, 33)],
            [(46, 0), (46, 33)], [(28, 15), (46, 15)], [(28, 24), (46, 24)], [(20, 33), (54, 33)], [(31, 40), (23, 46)], [(43, 40), (51, 46)]]
    image, _ = canvas(200, 86)
    for strokes, x, hue, nib in [(four, 10, RED, 7), (piece, 71, YELLOW, 8), (game, 131, CYAN, 6)]:
        stamp(image, lettering(image.size, moved(strokes, x, 4), hue, nib), 0, 0)
    for place, hue in enumerate([RED, YELLOW, RED, YELLOW]):
        stamp(image, pieces.disc(20, hue), 57 + 22 * place, 65)
    return image


def cover() -> Image.Image:
    image = sky(64, 56)
    stamp(image, pieces.board(14, ["..ry", ".ryr", "ryyr"]), 2, 15)
    falling, _ = canvas(20, 20)
    stamp(falling, pieces.disc(14, RED), 4, 4)
    stamp(image, outlined(falling, WHITE), 42, -3)
    stamp(image, pieces.fox("glad").crop((0, 1, 32, 16)), 2, 0)
    return image


for cell in (24, 20, 16):
    save(sheet([pieces.rack(cell)]), f"rack-{cell}.png")
save(sheet(pieces.players()), "players.png")
save(pieces.board(14, ["...R", "..Ry", ".Ryy", "Ryyr"]), "lesson.png")
save(sheet([icons.row()]), "icons.png")
save(harbour(), "harbour.png")
save(logo(), "logo.png")
save(logo_zh(), "logo-zh.png")
save(cover(), "../cover.png")
