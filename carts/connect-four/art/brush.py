"""The palette and the strokes that the other scripts share. Colours are palette indexes."""

from PIL import Image, ImageDraw

PALETTE = """
000000 33304a 9492ad fbf7ee 4a1433 9c2140 e8434b ff9a8b 4f2a2a a04a2c ee8432 ffc27a
54432e b08a2e f5cf3d fff6a3 173b3a 27773f 5cbf48 bdee7a 14344f 1b7590 36c5d0 aaf5e6
171738 2a3c8f 3f7be8 9cc8ff 2e1a47 62309a b455d6 f3aef0
1f1d4d 33245f 4b2a70 7a3a7d b0527c 351d28 6e3829 5f9bf5
"""
SLATE, GREY, WHITE, RED, ORANGE, YELLOW, GREEN, CYAN, BLUE, PURPLE = 1, 2, 3, 6, 10, 14, 18, 22, 26, 30
NIGHT, DUSK, DARK_WOOD, WOOD, LIT_BLUE, CLEAR = 24, 32, 37, 38, 39, 40


def canvas(width: int, height: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    """A transparent picture, and a pen for it."""
    image = Image.new("L", (width, height), CLEAR)
    return image, ImageDraw.Draw(image)


def stamp(onto: Image.Image, image: Image.Image, x: int, y: int) -> None:
    onto.paste(image, (x, y), image.point(lambda index: 255 * (index != CLEAR)))


def cells(image: Image.Image) -> set[tuple[int, int]]:
    """The opaque pixels."""
    every = ((x, y) for x in range(image.width) for y in range(image.height))
    return {point for point in every if image.getpixel(point) != CLEAR}


def outlined(image: Image.Image, color: int = NIGHT) -> Image.Image:
    result, pen = canvas(*image.size)
    for x, y in cells(image):
        pen.point([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], color)
    stamp(result, image, 0, 0)
    return result


def bevelled(image: Image.Image, hue: int, depth: int = 2) -> Image.Image:
    """Lights the parts of one vivid colour from the top left."""
    solid, result = cells(image), image.copy()
    for x, y in solid:
        if image.getpixel((x, y)) == hue:
            if (x, y + depth) not in solid or (x + 1, y + 1) not in solid:
                result.putpixel((x, y), hue - 1)
            elif (x, y - 1) not in solid or (x - 1, y - 1) not in solid:
                result.putpixel((x, y), hue + 1)
    return result


def sheet(rows: list[list[Image.Image]]) -> Image.Image:
    width, height = rows[0][0].size
    result, _ = canvas(width * len(rows[0]), height * len(rows))
    for y, row in enumerate(rows):
        for x, image in enumerate(row):
            result.paste(image, (x * width, y * height))
    return result


def save(image: Image.Image, path: str) -> None:
    image = image.copy()
    image.putpalette(bytes.fromhex(PALETTE) + bytes(3))
    image.save(path, transparency=CLEAR, optimize=True)
