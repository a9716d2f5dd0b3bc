"""Writes unicode.bin, the normal font's letters beyond ASCII, from Fusion Pixel 12px Monospaced SC.

    pip install fonttools brotli pillow
    python convert.py fusion-pixel-12px-monospaced-sc.woff2

The committed file is from version 2024.05.12, in the npm package
@fontsource/fusion-pixel-12px-monospaced-sc. LICENSE-unicode covers it.

The file holds the number of letters; then each one's step from the code point before, and its width;
and then all of their columns, with the top row in bit 0. A width is one byte, and every other number
is two, low first. In this order it compresses well, and every exported page carries it.
"""

import struct
import sys
import unicodedata
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

HEIGHT, BASELINE = 12, 10
# Latin, Greek and Cyrillic; punctuation and symbols; kana; full-width forms.
RANGES = [(0xA1, 0x52F), (0x1E00, 0x1EFF), (0x2010, 0x27BF), (0x3000, 0x30FF), (0xFF01, 0xFFEE)]
# Full width in the source, which would leave holes in English text.
NARROWED = "‘’“”·"
# The source lacks much of Latin Extended-A, so those letters are built from a base and a mark.
# A mark is two rows of five pixels, and a stroke is a list of pixels.
ABOVE = {
    "\u0301": "...#. ..#..",
    "\u0302": "..#.. .#.#.",
    "\u0303": ".##.# #..#.",
    "\u0304": ".###. .....",
    "\u0306": "#...# .###.",
    "\u0307": "..#.. .....",
    "\u0308": ".#.#. .....",
    "\u030a": ".###. .#.#.",
    "\u030b": "..#.# .#.#.",
    "\u030c": ".#.#. ..#..",
}
BELOW = {"\u0326": "..#.. .#...", "\u0327": "..#.. .##..", "\u0328": "...#. ...##"}
STROKED = {
    "ł": ("l", [(1, 6), (3, 4)]),
    "Ł": ("L", [(1, 5), (2, 4)]),
    "đ": ("d", [(2, 2), (3, 2)]),
    "Đ": ("D", [(1, 5), (2, 5)]),
    "ħ": ("h", [(1, 2), (2, 2)]),
    "ŧ": ("t", [(0, 6), (1, 6), (2, 6), (3, 6)]),
    "ď": ("d", [(5, 1), (5, 2)]),
    "ľ": ("l", [(4, 1), (4, 2)]),
    "ť": ("t", [(4, 1), (4, 2)]),
    "ı": ("i", []),
}


def wanted():
    letters = {chr(code) for first, last in RANGES for code in range(first, last + 1)}
    # GB 2312 and the first level of JIS X 0208, as far as the source has them.
    for encoding, last_row in ("gb2312", 0xF7), ("euc_jp", 0xCF):
        for row in range(0xB0, last_row + 1):
            for cell in range(0xA1, 0xFF):
                letters.update(bytes([row, cell]).decode(encoding, "ignore"))
    return sorted(c for c in letters if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


def columns(font, letter):
    image = Image.new("1", (round(font.getlength(letter)), HEIGHT))
    ImageDraw.Draw(image).text((0, BASELINE), letter, font=font, fill=1, anchor="ls")
    bits = [
        sum(bool(image.getpixel((x, y))) << y for y in range(HEIGHT)) for x in range(image.width)
    ]
    if letter in NARROWED:
        inked = [x for x, column in enumerate(bits) if column]
        return bits[inked[0] : inked[-1] + 1] + [0]
    return bits


def composed(font, letter):
    """The columns of a letter that the source lacks, or None if it cannot be built."""
    base, *marks = unicodedata.normalize("NFD", letter)
    if letter in STROKED:
        base, pixels = STROKED[letter]
    elif base.isascii() and len(marks) == 1 and marks[0] in ABOVE | BELOW:
        top = 10 if marks[0] in BELOW else 0 if base.isupper() or base in "bdfhklt" else 1
        rows = (ABOVE | BELOW)[marks[0]].split()
        pixels = [(x, top + y) for y in range(2) for x in range(5) if rows[y][x] == "#"]
    else:
        return None
    bits = columns(font, base)
    if base in "ij" and all(y < 10 for _, y in pixels):
        bits = [column & ~0b1111 for column in bits]
    for x, y in pixels:
        bits[x] |= 1 << y
    return bits + [0] if bits[-1] else bits


def main(source):
    font, present = ImageFont.truetype(source, HEIGHT), TTFont(source).getBestCmap()
    glyphs = []
    for letter in wanted():
        bits = (columns if ord(letter) in present else composed)(font, letter)
        if bits:
            glyphs.append((ord(letter), bits))
    with open(Path(__file__).with_name("unicode.bin"), "wb") as out:
        out.write(struct.pack("<H", len(glyphs)))
        last = 0
        for code, bits in glyphs:
            out.write(struct.pack("<HB", code - last, len(bits)))
            last = code
        for _, bits in glyphs:
            out.write(struct.pack(f"<{len(bits)}H", *bits))


if __name__ == "__main__":
    main(sys.argv[1])
