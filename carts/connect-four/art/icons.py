"""The small signs of the title, the puzzles and the review, in the order of `Icon` in src/view."""

from PIL import Image

from brush import BLUE, CLEAR, CYAN, GREEN, ORANGE, RED, WHITE, YELLOW, bevelled, canvas, outlined


def jigsaw(pen) -> int:
    pen.rectangle((1, 5, 10, 14), GREEN)
    pen.ellipse((4, 1, 7, 5), GREEN)
    pen.ellipse((10, 8, 14, 11), GREEN)
    pen.ellipse((4, 11, 7, 15), CLEAR)
    return GREEN


def medal(pen) -> int:
    pen.polygon([(3, 1), (6, 1), (9, 7), (6, 7)], RED)
    pen.polygon([(12, 1), (9, 1), (6, 7), (9, 7)], RED + 1)
    pen.ellipse((3, 5, 12, 14), YELLOW)
    pen.rectangle((7, 8, 8, 11), ORANGE)
    return YELLOW


def crown(pen) -> int:
    pen.polygon([(1, 4), (4, 8), (7, 2), (8, 2), (11, 8), (14, 4), (13, 13), (2, 13)], YELLOW)
    pen.rectangle((7, 9, 8, 10), RED)
    return YELLOW


def lens(pen) -> int:
    pen.line([(9, 9), (13, 13)], ORANGE, 3)
    pen.ellipse((1, 1, 10, 10), CYAN, BLUE + 1)
    pen.point([(4, 4), (5, 3), (3, 5), (4, 3), (3, 4)], WHITE)
    return ORANGE


def star(pen) -> int:
    left = [(7, 1), (5, 5), (1, 6), (4, 9), (3, 14), (7, 11)]
    pen.polygon(left + [(15 - x, y) for x, y in reversed(left)], YELLOW)
    return YELLOW


def tick(pen) -> int:
    pen.polygon([(2, 8), (4, 6), (6, 8), (11, 3), (13, 5), (6, 12)], GREEN)
    return GREEN


def cross(pen) -> int:
    pen.polygon([(3, 4), (4, 3), (12, 11), (11, 12)], WHITE)
    pen.polygon([(12, 4), (11, 3), (3, 11), (4, 12)], WHITE)
    return RED


def arrow(pen) -> int:
    pen.polygon([(6, 2), (9, 2), (9, 7), (13, 7), (8, 13), (7, 13), (2, 7), (6, 7)], GREEN)
    return GREEN


def row() -> list[Image.Image]:
    """Each painter returns the colour that is to be lit from the top left."""
    icons = []
    for paint in (jigsaw, medal, crown, lens, star, tick, cross, arrow):
        image, pen = canvas(16, 16)
        hue = paint(pen)
        icons.append(outlined(bevelled(image, hue, 1)))
    return icons
