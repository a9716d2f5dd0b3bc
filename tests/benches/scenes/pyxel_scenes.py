"""The scenes of tests/carts/scenes in Pyxel: script and drawing, with nothing presented.

Prints Pyxel's version. Then, for each line `SCENE OPTION` on standard input, it prints the median
CPU milliseconds a frame and, for `life`, the population at the end.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pyxel

Frame = Callable[[int], None]

W, H = 256, 224
WARM_UP, FRAMES = map(int, sys.argv[1:])
LINE = "THE QUICK BROWN FOX JUMPS OVER 0123 dogs"
SCENES: dict[str, Callable[[], Frame]] = {}
seed = 1
# What the scenes draw on: the module itself, or an image.
gfx = pyxel


def scene(make: Callable[[], Frame]) -> Callable[[], Frame]:
    SCENES[make.__name__] = make
    return make


def random(n: int) -> int:
    global seed
    seed = (seed * 75 + 74) % 65537
    return seed % n


def paint_art() -> None:
    """Image 0 has the ball and the tiles. Image 1 and tilemap 1 are covered in balls."""
    image = pyxel.images[0]
    for y in range(16):
        for x in range(16):
            inside = (x - 7.5) ** 2 + (y - 7.5) ** 2 <= 64
            image.pset(x, y, 1 + (x + y) % 15 if inside else 0)
    for y in range(8):
        for x in range(128):
            image.pset(x, 16 + y, (x // 8 + (x % 8) * y) % 16)
    for y in range(64):
        for x in range(64):
            pyxel.tilemaps[0].pset(x, y, ((x * 7 + y * 3) % 16, 2))
            pyxel.tilemaps[1].pset(x, y, (x % 2, y % 2))
    for y in range(0, H, 16):
        for x in range(0, W, 16):
            pyxel.images[1].blt(x, y, 0, 0, 0, 16, 16)


def large_font() -> pyxel.Font:
    """A BDF font as large as Cartwheel's normal one, and with about as much ink."""
    lines = ["STARTFONT 2.1", "FONTBOUNDINGBOX 6 12 0 0", "CHARS 95"]
    for code in range(32, 127):
        rows = ["00"] * 7 if code == 32 else ["70", "88", "88", "F0", "80", "88", "70"]
        lines += [f"STARTCHAR {code}", f"ENCODING {code}", "DWIDTH 6 0", "BBX 5 7 0 2"]
        lines += ["BITMAP", *rows, "ENDCHAR"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.bdf")
        path.write_text("\n".join([*lines, "ENDFONT"]))
        return pyxel.Font(str(path))


@scene
def clear() -> Frame:
    def frame(t: int) -> None:
        for i in range(2000):
            gfx.cls(i % 16)

    return frame


@scene
def plasma() -> Frame:
    pset = gfx.pset

    def frame(t: int) -> None:
        for y in range(H):
            for x in range(W):
                pset(x, y, (x * y + t) % 16)

    return frame


@scene
def reading() -> Frame:
    pget = gfx.pget

    def frame(t: int) -> None:
        for y in range(H):
            for x in range(W):
                pget(x, y)

    return frame


@scene
def lines() -> Frame:
    line = gfx.line

    def frame(t: int) -> None:
        for i in range(5000):
            line((i * 7 + t) % W, i * 13 % H, i * 29 % W, (i * 17 + t) % H, i % 16)

    return frame


@scene
def short_lines() -> Frame:
    line = gfx.line

    def frame(t: int) -> None:
        for i in range(5000):
            x, y = (i * 7 + t) % W, i * 13 % H
            line(x, y, x + i % 17 - 8, y + i % 13 - 6, i % 16)

    return frame


@scene
def grid_lines() -> Frame:
    line = gfx.line

    def frame(t: int) -> None:
        for i in range(4000):
            at = (i * 7 + t) % H
            line(0, at, W - 1, at, i % 16)
            line(at, 0, at, H - 1, i % 16)

    return frame


def boxes(call: str, count: int, width: int, height: int) -> Callable[[], Frame]:
    def make() -> Frame:
        draw, right, bottom = getattr(gfx, call), W - width, H - height

        def frame(t: int) -> None:
            for i in range(count):
                draw((i * 7 + t) % right, i * 13 % bottom, width, height, i % 16)

        return frame

    return make


def rounds(call: str, count: int, radius: int) -> Callable[[], Frame]:
    def make() -> Frame:
        draw, right, bottom = getattr(gfx, call), W - 2 * radius, H - 2 * radius

        def frame(t: int) -> None:
            for i in range(count):
                draw(radius + (i * 7 + t) % right, radius + i * 13 % bottom, radius, i % 16)

        return frame

    return make


def corners(call: str, count: int, size: int) -> Callable[[], Frame]:
    def make() -> Frame:
        draw, right, bottom, last = getattr(gfx, call), W - size, H - size, size - 1

        def frame(t: int) -> None:
            for i in range(count):
                x, y = (i * 7 + t) % right, i * 13 % bottom
                draw(x, y + 5, x + last, y, x + i % size, y + last, i % 16)

        return frame

    return make


SCENES.update(
    rects=boxes("rect", 10000, 16, 16),
    large_rects=boxes("rect", 1500, 160, 120),
    rect_borders=boxes("rectb", 10000, 40, 24),
    ellipses=boxes("elli", 2000, 40, 24),
    ellipse_borders=boxes("ellib", 2000, 40, 24),
    circles=rounds("circ", 2000, 12),
    large_circles=rounds("circ", 200, 80),
    circle_borders=rounds("circb", 3000, 12),
    large_circle_borders=rounds("circb", 700, 80),
    triangles=corners("tri", 2000, 32),
    large_triangles=corners("tri", 1000, 160),
    triangle_borders=corners("trib", 2000, 32),
)


@scene
def flood() -> Frame:
    def frame(t: int) -> None:
        for i in range(20):
            gfx.cls(0)
            for ring in range(12):
                gfx.circb(32 + ring % 4 * 64, 40 + ring // 4 * 72, 20, 1)
            gfx.fill(W // 2, H // 2, 2 + i % 10)

    return frame


@scene
def sprites() -> Frame:
    blt, right, bottom = gfx.blt, W - 16, H - 16
    balls = [
        [random(right), random(bottom), random(2) * 2 - 1, random(2) * 2 - 1] for _ in range(10000)
    ]

    def frame(t: int) -> None:
        for ball in balls:
            x = ball[0] = ball[0] + ball[2]
            y = ball[1] = ball[1] + ball[3]
            if x <= 0:
                ball[2] = 1
            elif x >= right:
                ball[2] = -1
            if y <= 0:
                ball[3] = 1
            elif y >= bottom:
                ball[3] = -1
            blt(x, y, 0, 0, 0, 16, 16, 0)

    return frame


def parts(u: int, v: int, w: int, h: int, key: int | None) -> Callable[[], Frame]:
    def make() -> Frame:
        blt = gfx.blt

        def frame(t: int) -> None:
            for i in range(5000):
                blt((i * 7 + t) % 232, i * 13 % 200, 0, u, v, w, h, key)

        return frame

    return make


SCENES.update(
    balls=parts(0, 0, 16, 16, 0),
    cells=parts(24, 16, 8, 8, None),
    source=parts(2, 3, 12, 10, 0),
    flipped=parts(0, 0, -16, -16, 0),
)


@scene
def scaled() -> Frame:
    blt = gfx.blt

    def frame(t: int) -> None:
        for i in range(500):
            blt(8 + (i * 7 + t) % 232, 8 + i * 13 % 200, 0, 0, 0, 16, 16, 0, 0, 2)

    return frame


@scene
def turned() -> Frame:
    blt = gfx.blt

    def frame(t: int) -> None:
        for i in range(2000):
            x, y = 4 + (i * 7 + t) % (W - 24), 4 + i * 13 % (H - 24)
            blt(x, y, 0, 0, 0, 16, 16, 0, (i * 11 + t) % 360, 1.5)

    return frame


def backdrops(count: int, key: int | None, angle: float, scale: float) -> Callable[[], Frame]:
    def frame(t: int) -> None:
        for i in range(count):
            gfx.blt(i % 5, t % 5, 1, 0, 0, W, H, key, angle, scale)

    return lambda: frame


def maps(count: int, tilemap: int, key: int | None, angle: float) -> Callable[[], Frame]:
    def frame(t: int) -> None:
        for i in range(count):
            gfx.bltm(0, 0, tilemap, (t + i * 3) % 128, (t + i * 5) % 128, W, H, key, angle)

    return lambda: frame


SCENES.update(
    backdrops=backdrops(100, 0, 0, 1),
    opaque_backdrops=backdrops(100, None, 0, 1),
    scaled_backdrops=backdrops(10, 0, 0, 1.5),
    turned_backdrops=backdrops(10, 0, 30, 1.5),
    tilemap=maps(20, 0, None, 0),
    open_tilemap=maps(40, 1, 0, 0),
    textured_lines=maps(5, 0, None, 10),
)


@scene
def text() -> Frame:
    def frame(t: int) -> None:
        for i in range(500):
            gfx.text(0, (i * 7 + t) % (H - 8), LINE, 1 + i % 15)

    return frame


@scene
def large_text() -> Frame:
    font = large_font()

    def frame(t: int) -> None:
        for i in range(1000):
            gfx.text(0, (i * 7 + t) % (H - 12), LINE, 1 + i % 15, font)

    return frame


@scene
def life() -> Frame:
    n = 128
    start = [[int(random(3) == 0) for _ in range(n)] for _ in range(n)]
    grids = [start, [[0] * n for _ in range(n)]]

    def frame(t: int) -> None:
        now, after = grids
        for y in range(n):
            up, row, down, out = now[(y - 1) % n], now[y], now[(y + 1) % n], after[y]
            for x in range(n):
                w, e = (x - 1) % n, (x + 1) % n
                near = up[w] + up[x] + up[e] + row[w] + row[e] + down[w] + down[x] + down[e]
                out[x] = 1 if near == 3 or (near == 2 and row[x] == 1) else 0
        grids.reverse()

    frame.population = lambda: sum(map(sum, grids[0]))
    return frame


def choose(option: str) -> None:
    global gfx
    gfx = pyxel.Image(W, H) if option == "image" else pyxel
    gfx.clip()
    gfx.camera()
    gfx.pal()
    gfx.dither(0.5 if option == "dither" else 1)
    if option == "swap":
        gfx.pal(3, 9)
        gfx.pal(5, 12)
    if option == "clip":
        gfx.clip(20, 20, W - 40, H - 40)
        gfx.camera(3, -2)


pyxel.init(W, H, headless=True)
paint_art()
print("Pyxel", pyxel.VERSION, flush=True)
for request in sys.stdin:
    name, option = request.split()
    choose(option)
    seed, times = 1, []
    frame = SCENES[name]()
    for t in range(WARM_UP + FRAMES):
        began = time.process_time()
        gfx.cls(0)
        frame(t)
        times.append(time.process_time() - began)
    population = getattr(frame, "population", str)()
    print(statistics.median(times[WARM_UP:]) * 1e3, population, flush=True)
