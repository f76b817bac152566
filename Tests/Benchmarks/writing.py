"""How well real handwriting is judged, and what a frame of ink costs beside one of a dragged card."""

import functools
import gzip
import itertools
import math
import os
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

from measure import FIRST_CARD, report
from multiplexer import TmuxSession, cpu_seconds, family
from pixels import PixelSession
from session import FrameSession, Session, mouse, response, run

# The least share of each, for the writer whom the limits were not tuned on, and for kana.
TARGETS: dict[tuple[str, str], int] = {
    ("native1", "strokes accepted"): 98,
    ("native1", "swaps caught"): 96,
    ("native1", "reversals caught"): 99,
    ("kana", "strokes accepted"): 98,
}
PRESSES: int = 15
# The cells of a loop over most of the pad. It is the dearest kind of stroke, since all within its bounds is sent again.
LOOP: list[tuple[int, int]] = [
    (59 + round(14 * math.cos(step / 5)), 12 + round(7 * math.sin(step / 5))) for step in range(1, 30)
]
SWEEP: list[tuple[int, int]] = [(40 - offset, 12) for offset in [*range(3, 20), *range(20, 3, -1)]]


def samples(tegaki: Path) -> Iterator[str]:
    """Tegaki's pad is 1,000 wide. Nothing is moved or scaled to fit."""
    files = [
        (path.parts[-3].removeprefix("japanese-"), path.read_bytes())
        for path in tegaki.glob("tegaki-lab/data/*/japanese-*1/*/*.xml")
    ]
    files += [
        ("kana", gzip.decompress(path.read_bytes()))
        for path in tegaki.glob("tegaki-models/data/train/japanese/*a/*.gz")
    ]
    for name, xml in files:
        for character in ElementTree.fromstring(xml).iter("character"):
            strokes = [stroke for stroke in character.iter("stroke") if len(stroke)]
            lines = [
                ",".join(str(int(point.attrib[axis]) / 1000) for point in stroke for axis in "xy") for stroke in strokes
            ]
            yield " ".join([name, character.findtext("utf8", ""), *lines])


def bench_judging(kuchi: str) -> None:
    lines = list(samples(Path(os.environ.get("TEGAKI", "tegaki"))))
    if not lines:
        return print("Handwriting is not judged: set TEGAKI to a clone of github.com/tegaki/tegaki")
    folder = Path(kuchi).resolve().parent
    command = [folder / "handwriting", folder.parent / "share/kuchi/strokes", "20"]
    rows = [
        line.split("\t") for line in subprocess.check_output(command, input="\n".join(lines), text=True).splitlines()
    ]
    for name, own in itertools.groupby(rows, key=lambda row: row[0]):
        print(f"Tegaki's {name}, at 40x20 cells")
        for _, measure, value, unit in own:
            if least := TARGETS.get((name, measure)):
                measure += f" (target {least}: {'met' if float(value) >= least else 'MISSED'})"
            report(measure, float(value), unit, 1 if unit == "ms" else None)


def frame_cost(
    session: Session, path: list[tuple[int, int]], press: tuple[int, int], cpu: Callable[[], float]
) -> float:
    """Milliseconds for each move. Each press is cancelled by a loss of focus, and what that costs is left out."""
    costs = []
    for _ in range(PRESSES):
        session.send(mouse(0, *press))
        session.drain(0.05)
        before = cpu()
        for cell in path:
            if isinstance(session, FrameSession):
                session.frames.clear()
                session.send(mouse(32, *cell))
                session.next_frame()
            else:
                response(session, mouse(32, *cell), quiet=0.003)
        costs.append((cpu() - before) / len(path) * 1000)
        session.send(b"\x1b[O\x1b[I" + mouse(0, *path[-1], "m"))
        session.drain(0.2)
    return median(costs)


def measure_frames(kind: str, kuchi: str, home: Path, is_ink: bool) -> float:
    deck = "First kanji" if is_ink else "Spanish words"
    if kind == "tmux":
        session = TmuxSession(kuchi, home, deck)
        session.send(b"\r")
    elif kind == "cells":
        session = Session(kuchi, home, deck, COLORTERM="truecolor")
    else:
        session = PixelSession(kuchi, home, deck, kind)
    session.until(FIRST_CARD)
    session.drain(1)
    cpu = functools.partial(cpu_seconds, family(session.ask("pane_pid") if kind == "tmux" else str(session.pid)))
    cost = frame_cost(session, LOOP, (73, 12), cpu) if is_ink else frame_cost(session, SWEEP, (40, 12), cpu)
    session.close()
    return cost


def bench_writing(kuchi: str, scratch: Path) -> None:
    bench_judging(kuchi)
    run(kuchi, scratch / "ink", "config", "ask", "written")
    print("CPU per frame at 80x24")
    for kind in ["cells", "kitty", "sixel", "tmux"]:
        dragged = measure_frames(kind, kuchi, scratch / "drag", is_ink=False)
        report(f"{kind}: a dragged card", dragged, "ms")
        report(f"{kind}: ink", measure_frames(kind, kuchi, scratch / "ink", is_ink=True), "ms", dragged)
