"""Pack KanjiVG's curves into the file that `StrokeBook` reads, and write their credit and licence beside it.

usage: pack.py WHEEL FOLDER
"""

import re
import struct
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

MAGIC: bytes = b"kuchi strokes 1\n"
SQUARE: int = 109
# Names with a hyphen are variants.
CHARACTER: re.Pattern[str] = re.compile(r"kanji/([0-9a-f]{5})\.svg")
NUMBER: re.Pattern[str] = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
CREDIT: str = """\
The file "strokes" is made from KanjiVG {version}, https://kanjivg.tagaini.net/, copyright Ulrich Apel and others.
It keeps only the curves of each character, rounded to a 255th of their square.
Like KanjiVG, it is under the Creative Commons Attribution-Share Alike 3.0 licence, which follows.

"""


def control_points(path: str) -> Iterator[complex]:
    """The start of an SVG path, and then three points for each of its cubic curves."""
    pen = handle = 0j
    for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        numbers = [float(number) for number in NUMBER.findall(arguments)]
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        size = {"M": 1, "C": 3, "S": 2}[command.upper()]
        for start in range(0, len(points), size):
            curve = [point + (pen if command.islower() else 0) for point in points[start : start + size]]
            if command in "Ss":
                curve.insert(0, 2 * pen - handle)
            pen, handle = curve[-1], curve[max(0, len(curve) - 2)]
            yield from curve


def packed(svg: bytes) -> bytes:
    paths = [element.attrib["d"] for element in ElementTree.fromstring(svg).iterfind(".//{*}path")]
    record = [len(paths)]
    for path in paths:
        points = list(control_points(path))
        if len(points) % 3 != 1:
            raise ValueError(f"this is no run of whole curves: {path}")
        record.append(len(points) // 3)
        record += [
            min(255, max(0, round(side / SQUARE * 255))) for point in points for side in (point.real, point.imag)
        ]
    return bytes(record)


def main(wheel: str, folder: str) -> None:
    with zipfile.ZipFile(wheel) as archive:
        matches = filter(None, map(CHARACTER.fullmatch, archive.namelist()))
        records = {int(match[1], 16): packed(archive.read(match[0])) for match in matches}
        licence = archive.read(next(name for name in archive.namelist() if name.endswith("/COPYING")))
    table, body = bytearray(), bytearray()
    for code, record in sorted(records.items()):
        table += struct.pack("<II", code, len(body))
        body += record
    target = Path(folder)
    target.mkdir(parents=True, exist_ok=True)
    (target / "strokes.copyright").write_bytes(CREDIT.format(version=Path(wheel).name.split("-")[1]).encode() + licence)
    (target / "strokes.part").write_bytes(MAGIC + struct.pack("<II", len(records), len(body)) + table + body)
    (target / "strokes.part").replace(target / "strokes")


if __name__ == "__main__":
    main(*sys.argv[1:])
