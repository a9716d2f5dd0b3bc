"""The scenes of tests/carts/scenes in Pyxel: script and drawing, with nothing presented.

Prints Pyxel's version. Then, for each scene's name on standard input, it prints the median CPU
milliseconds a frame and, for `life`, the population at the end.
"""

import statistics
import sys
import time

import pyxel

W, H = 256, 224
WARM_UP, FRAMES = map(int, sys.argv[1:])
seed = 1


def random(n):
    global seed
    seed = (seed * 75 + 74) % 65537
    return seed % n


def paint_art():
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


def plasma():
    pset = pyxel.pset

    def frame(t):
        for y in range(H):
            for x in range(W):
                pset(x, y, (x * y + t) % 16)

    return frame


def sprites():
    blt, right, bottom = pyxel.blt, W - 16, H - 16
    balls = [
        [random(right), random(bottom), random(2) * 2 - 1, random(2) * 2 - 1] for _ in range(10000)
    ]

    def frame(t):
        pyxel.cls(0)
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


def rects():
    rect = pyxel.rect

    def frame(t):
        pyxel.cls(0)
        for i in range(10000):
            rect((i * 7 + t) % (W - 16), (i * 13) % (H - 16), 16, 16, i % 16)

    return frame


def circles():
    circ = pyxel.circ

    def frame(t):
        pyxel.cls(0)
        for i in range(2000):
            circ(12 + (i * 7 + t) % (W - 24), 12 + (i * 13) % (H - 24), 12, i % 16)

    return frame


def tilemap():
    def frame(t):
        pyxel.cls(0)
        for i in range(20):
            pyxel.bltm(0, 0, 0, (t + i * 3) % 128, (t + i * 5) % 128, W, H)

    return frame


def text():
    line = "THE QUICK BROWN FOX JUMPS OVER 0123 dogs"

    def frame(t):
        pyxel.cls(0)
        for i in range(500):
            pyxel.text(0, (i * 7 + t) % (H - 8), line, 1 + i % 15)

    return frame


def life():
    n = 128
    grids = [[[int(random(3) == 0) for _ in range(n)] for _ in range(n)], [[0] * n for _ in range(n)]]

    def frame(t):
        now, after = grids
        for y in range(n):
            up, row, down, out = now[(y - 1) % n], now[y], now[(y + 1) % n], after[y]
            for x in range(n):
                l, r = (x - 1) % n, (x + 1) % n
                near = up[l] + up[x] + up[r] + row[l] + row[r] + down[l] + down[x] + down[r]
                out[x] = 1 if near == 3 or (near == 2 and row[x] == 1) else 0
        grids.reverse()

    frame.population = lambda: sum(map(sum, grids[0]))
    return frame


SCENES = {scene.__name__: scene for scene in (plasma, sprites, rects, circles, tilemap, text, life)}

pyxel.init(W, H, headless=True)
paint_art()
print("Pyxel", pyxel.VERSION, flush=True)
for name in sys.stdin:
    seed, times = 1, []
    frame = SCENES[name.strip()]()
    for t in range(WARM_UP + FRAMES):
        began = time.process_time()
        frame(t)
        times.append(time.process_time() - began)
    population = getattr(frame, "population", str)()
    print(statistics.median(times[WARM_UP:]) * 1e3, population, flush=True)
