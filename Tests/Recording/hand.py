"""A hand that writes KanjiVG's strokes with xdotool, a little off and a little unsteady, as one with a mouse does."""

import math
import random
import struct
import time
from pathlib import Path

from desktop import Window

# The pad's cells in Learn at 80×24: its column, its row, and how many of each.
PAD: tuple[int, int, int, int] = (39, 2, 40, 20)
STEP: float = 0.03


def strokes_of(character: str, kuchi: str) -> list[list[complex]]:
    """In the unit square, from the file that kuchi itself reads."""
    book = (Path(kuchi).resolve().parent.parent / "share/kuchi/strokes").read_bytes()
    count = struct.unpack_from("<I", book, 16)[0]
    rest = iter(book[24 + 8 * count + dict(struct.iter_unpack("<II", book[24 : 24 + 8 * count]))[ord(character)] :])
    strokes = []
    for _ in range(next(rest)):
        controls = [complex(next(rest), next(rest)) / 255 for _ in range(1 + 3 * next(rest))]
        points = controls[:1]
        for a, b, c, d in zip(controls[::3], controls[1::3], controls[2::3], controls[3::3], strict=False):
            steps = 1 + int((abs(b - a) + abs(c - b) + abs(d - c)) / STEP)
            shares = [(step / steps, 1 - step / steps) for step in range(1, steps + 1)]
            points += [u**3 * a + 3 * u * u * t * b + 3 * u * t * t * c + t**3 * d for t, u in shares]
        strokes.append(points)
    return strokes


class Hand:
    def __init__(self, window: Window, kuchi: str, pace: float = 0.008) -> None:
        self.window, self.kuchi, self.pace, self.random = window, kuchi, pace, random.Random(1)

    def draw(self, stroke: list[complex], lets_go: bool = True) -> None:
        column, row, columns, rows = PAD
        shift, phase = complex(self.random.uniform(-0.03, 0.03), self.random.uniform(-0.03, 0.03)), self.random.random()
        moves: list[object] = []
        for index, point in enumerate(stroke):
            point += shift + 0.008 * complex(math.sin(index / 3 + 6 * phase), math.cos(index / 4 + 6 * phase))
            x, y = (
                (column + point.real * columns) * self.window.cell[0],
                (row + point.imag * rows) * self.window.cell[1],
            )
            moves += ["mousemove", int(x), int(y), *(["mousedown", 1] if index == 0 else []), "sleep", self.pace]
        self.window.tool(*moves, *(["mouseup", 1] if lets_go else []))
        time.sleep(12 * self.pace)

    def write(self, word: str) -> None:
        for character in word:
            for stroke in strokes_of(character, self.kuchi):
                self.draw(stroke)
