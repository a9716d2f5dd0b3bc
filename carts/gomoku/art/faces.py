"""Paints faces.png: a row for each computer level, and a column for each mood of src/view/faces.rs.

Run it in this folder. It needs Pillow.
"""

from PIL import Image, ImageDraw

SIZE = 40
MOODS = ["calm", "blinking", "thinking", "sly", "worried", "glad", "sad"]

INK, WHITE, SILVER, GREY, SLATE = "#171738", "#fbf7ee", "#c4bed0", "#9492ad", "#33304a"
SKIN, SKIN_LIT, SKIN_SHADE, BLUSH = "#ffc27a", "#ffe0b0", "#e09a5c", "#ff9a8b"
RED, DARK_RED, GOLD, WATER = "#e8434b", "#9c2140", "#f5cf3d", "#9cc8ff"
BROWN, DARK_BROWN = "#a04a2c", "#4f2a2a"
LETTERS = {"#": INK, "w": WHITE, "r": RED, "d": DARK_RED, "b": WATER, "B": "#3f7be8"}

# For each mood: the left eye, the left brow and the mouth. The right side mirrors the left.
FEATURES = {
    "calm": ("..... .w##. .###. .###. .....", "..... .###. .....", "........ .#....#. ..####.."),
    "blinking": ("..... ..... ..... ##### .....", "..... .###. .....", "........ .#....#. ..####.."),
    "thinking": ("..... ##### .ww## .ww## .....", "..... ###.. ...##", "........ ...###.. ........"),
    "sly": ("..... ##### .w##. ..... .....", "##... ..##. ....#", ".......# .#....#. ..####.."),
    "worried": (".###. #www# #w#w# #www# .###.", "...## .##.. #....", "........ ..#.##.# .#.#..#."),
    "glad": ("..... ..#.. .#.#. #...# .....", ".###. #.... .....", ".######. .#wwww#. .#drrd#. ..####.."),
    "sad": ("..... ..... #...# .###. b....", "....# ..##. ##...", "........ ..####.. .#....#."),
}
SWEAT = "..b. .bb. bwbB bbbB .BB."


def stamp(pen, rows, left, top, color=None, mirrored=False):
    for y, row in enumerate(rows.split()):
        for x, letter in enumerate(row[::-1] if mirrored else row):
            if letter != ".":
                pen.point((left + x, top + y), color or LETTERS[letter])


def robe(pen, cloth, shade, collar):
    pen.ellipse((3, 32, 36, 52), shade)
    pen.ellipse((3, 32, 32, 52), cloth)
    pen.polygon([(15, 31), (24, 31), (20, 37), (19, 37)], SKIN_SHADE)
    pen.line([(14, 32), (19, 38)], collar, 2)
    pen.line([(25, 32), (18, 39)], collar, 2)


def head(pen, top):
    for x in (6, 30):
        pen.ellipse((x, 19, x + 3, 24), SKIN_SHADE)
    pen.rounded_rectangle((8, top, 31, 32), 10, SKIN_SHADE)
    pen.rounded_rectangle((8, top, 29, 31), 10, SKIN)


def features(pen, mood, brow_color, mouth_top=26):
    eye, brow, mouth = FEATURES[mood]
    stamp(pen, eye, 12, 19)
    # Eyes that glance aside, or have a glint, must do so on the same side.
    stamp(pen, eye, 23, 19, mirrored=mood == "sad")
    stamp(pen, brow, 12, 15, brow_color)
    stamp(pen, brow, 23, 15, brow_color, mirrored=True)
    stamp(pen, mouth, 16, mouth_top)
    if mood == "worried":
        stamp(pen, SWEAT, 30, 12)


def girl(pen, mood):
    robe(pen, RED, DARK_RED, GOLD)
    for x in (2, 27):
        pen.ellipse((x, 2, x + 10, 12), DARK_BROWN)
        pen.arc((x + 2, 4, x + 8, 10), 180, 280, BROWN)
    pen.ellipse((6, 5, 33, 28), DARK_BROWN)
    head(pen, 10)
    pen.chord((7, 6, 32, 22), 180, 360, DARK_BROWN)
    pen.polygon([(7, 14), (11, 14), (8, 20)], DARK_BROWN)
    pen.polygon([(32, 14), (28, 14), (31, 20)], DARK_BROWN)
    pen.arc((10, 8, 28, 20), 205, 275, BROWN)
    pen.line([(7, 11), (11, 7)], RED, 2)
    pen.line([(32, 11), (28, 7)], RED, 2)
    for x in (10, 26):
        pen.rectangle((x, 24, x + 3, 25), BLUSH)
    features(pen, mood, BROWN)


def scholar(pen, mood):
    robe(pen, "#36c5d0", "#1b7590", WHITE)
    pen.polygon([(30, 10), (37, 19), (35, 27), (33, 18)], "#2a3c8f")
    head(pen, 8)
    pen.rectangle((8, 12, 9, 19), SLATE)
    pen.rectangle((30, 12, 31, 19), SLATE)
    pen.polygon([(8, 12), (11, 2), (28, 2), (31, 12)], "#2a3c8f")
    pen.polygon([(9, 10), (12, 3), (19, 3), (18, 10)], "#3f7be8")
    pen.rectangle((7, 10, 32, 12), SLATE)
    pen.rectangle((18, 9, 21, 12), GOLD)
    pen.point((18, 9), WHITE)
    for x in (10, 21):
        pen.rounded_rectangle((x, 18, x + 8, 24), 2, SKIN_LIT, BROWN)
    pen.line([(19, 20), (20, 20)], BROWN)
    features(pen, mood, SLATE, 27)


def master(pen, mood):
    robe(pen, "#62309a", "#2e1a47", GOLD)
    pen.ellipse((16, 1, 23, 8), SILVER)
    pen.ellipse((16, 1, 21, 6), WHITE)
    pen.line([(12, 5), (27, 3)], GOLD)
    head(pen, 7)
    pen.ellipse((13, 9, 18, 11), SKIN_LIT)
    pen.line([(16, 13), (23, 13)], SKIN_SHADE)
    pen.polygon([(9, 11), (6, 15), (5, 21), (9, 18)], WHITE)
    pen.polygon([(30, 11), (33, 15), (34, 21), (30, 18)], SILVER)
    pen.polygon([(9, 24), (14, 27), (25, 27), (30, 24), (28, 33), (20, 40), (11, 33)], SILVER)
    pen.polygon([(9, 24), (14, 27), (24, 27), (24, 33), (19, 39), (11, 32)], WHITE)
    pen.line([(12, 29), (15, 25), (24, 25), (27, 29)], WHITE, 2)
    for x, y in [(15, 32), (19, 34), (23, 32)]:
        pen.line([(x, y), (x, y + 2)], GREY)
    pen.rectangle((18, 23, 21, 24), SKIN_SHADE)
    # His brows are two pixels thick.
    brow = FEATURES[mood][1]
    stamp(pen, brow, 12, 14, WHITE)
    stamp(pen, brow, 23, 14, WHITE, mirrored=True)
    features(pen, mood, GREY, 27)


def portrait(paint, mood):
    figure = Image.new("RGBA", (SIZE, SIZE))
    paint(ImageDraw.Draw(figure), mood)
    outlined = Image.new("RGBA", (SIZE, SIZE))
    for offset in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
        outlined.paste(INK, offset, figure)
    outlined.alpha_composite(figure)
    return outlined


sheet = Image.new("RGBA", (SIZE * len(MOODS), SIZE * 3))
for row, paint in enumerate([girl, scholar, master]):
    for column, mood in enumerate(MOODS):
        sheet.paste(portrait(paint, mood), (column * SIZE, row * SIZE))
sheet.save("faces.png", optimize=True)
