"""Measure the release binary against its targets, and beside Anki's engine.

usage: bench.py KUCHI [PART...]
parts: launch, drag, pixels, lists, queries, keys, link, notes, fitting, growth, limits, and any number of cards
       (default: all, with 10000, 100000 and 1000000)
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from collection import write_list, write_package
from fitting import bench_fitting
from growth import bench_growth
from keys import bench_keys
from limits import bench_limits
from link import bench_link
from measure import ANKI, FIRST_CARD, generate, launch, report, timed
from mining import bench_mining
from notes import bench_notes
from pixels import bench_pixels
from queries import bench_queries
from session import Session, adopt_background, environment, finish_background, mouse, response, run
from writing import bench_writing


def bench_launch(kuchi: str, scratch: Path) -> None:
    print("Launch, built-in deck")
    homes = (scratch / f"fresh{n}" for n in itertools.count())
    report("kuchi --version", launch(kuchi, lambda: scratch, "--version", marker="kuchi"), "ms")
    report("first card", launch(kuchi, lambda: scratch / "home", "Japanese phrases"), "ms", 15)
    report("first card, creating the library", launch(kuchi, lambda: next(homes), "Japanese phrases"), "ms")


def bench_drag(kuchi: str, scratch: Path) -> None:
    for (size, cpu_limit, latency_limit), colors in itertools.product(
        [((80, 24), 0.4, 2), ((200, 60), 1.5, 4)], ["", "truecolor"]
    ):
        print(f"Dragging at {size[0]}x{size[1]}, {colors or '256 colours'}")
        session = Session(kuchi, scratch / "home", "Japanese phrases", size=size, COLORTERM=colors)
        session.until(FIRST_CARD)
        session.send(b"\x1b]11;rgb:1e1e/2020/2828\x1b\\")
        session.drain(0.1)
        column, row, reach = size[0] // 2, size[1] // 2, size[0] // 4
        sweep = [*range(3, reach), *range(reach, -reach, -1), *range(-reach, 3)]
        moves = itertools.cycle(mouse(32, column + offset, row) for offset in sweep)
        session.send(mouse(0, column, row))
        # The first sweeps include the tickle, whose hint is no part of an ordinary drag.
        for _ in range(3 * len(sweep)):
            response(session, next(moves), quiet=0.002)
        before, frames = session.cpu_seconds(), 1500
        latencies = sorted(response(session, next(moves), quiet=0.003) for _ in range(frames))
        report("CPU per frame", (session.cpu_seconds() - before) / frames * 1000, "ms", cpu_limit)
        report("input to last byte, p99", latencies[frames * 99 // 100], "ms", latency_limit)
        if size == (80, 24) and colors:
            memory = session.megabytes("VmRSS")
            frames = 0
            while frames < 100_000:
                session.send(next(moves))
                frames += session.drain(0.0002, first=0.05)[1] > 0
            report("memory growth over 100,000 frames", session.megabytes("VmRSS") - memory, "MB", 0.5)
            session.send(mouse(0, column, row, "m"))
            session.drain(1)
            wakeups = session.status("voluntary_ctxt_switches")
            report("output in 3 s at rest", session.drain(3)[1], "bytes", 0)
            report("wake-ups in 3 s at rest", session.status("voluntary_ctxt_switches") - wakeups, "", 0)
        session.close()


def bench_editing(kuchi: str, scratch: Path) -> None:
    """The longest that the screen waits, from the key to the frame that shows the editor, or the saved card."""
    write_list(deck := scratch / "edited.csv", 100_000)
    session = Session(kuchi, scratch / "editing", deck)
    session.drain(1, first=30)
    opening, saving = [], []
    for _ in range(7):
        before = deck.read_bytes()
        opening.append(response(session, b"i", quiet=0.3))
        response(session, b"x")
        start = session.send(b"\x13")
        saving.append((session.until("Changed") - start) * 1000)
        assert deck.read_bytes() != before, "the edit was not saved"
        session.drain(0.3)
        response(session, b"3", quiet=0.6)
    session.close()
    report("100,000 rows, opening the editor", max(opening), "ms", 100)
    report("100,000 rows, saving one card", max(saving), "ms", 100)


def bench_lists(kuchi: str, scratch: Path) -> None:
    print("Word lists, launch to first card")
    small, large, homes = (
        scratch / "small.csv",
        scratch / "large.csv",
        (scratch / f"list{n}" for n in itertools.count()),
    )
    write_list(small, 1000)
    write_list(large, 100_000)

    def used_home() -> Path:
        run(kuchi, home := next(homes), "due")
        return home

    def first_key(home: Path) -> float:
        session = Session(kuchi, home, large)
        session.until(FIRST_CARD)
        session.send(b" ")
        elapsed = session.until("Easy") - session.started
        session.close()
        return elapsed * 1000

    report("1,000 rows, first time", launch(kuchi, used_home, small), "ms", 20)
    report("1,000 rows, creating the library too", launch(kuchi, lambda: next(homes), small), "ms")
    report("100,000 rows, first time", launch(kuchi, used_home, large, runs=5), "ms", 250)
    report("100,000 rows, first time, until a key works", median(first_key(used_home()) for _ in range(5)), "ms")
    report("100,000 rows, unchanged", launch(kuchi, lambda: scratch / "kept", large), "ms", 12)
    bench_editing(kuchi, scratch)
    reading = median(timed([kuchi, "check", str(large), "--json"], scratch / "kept")[0] for _ in range(5)) * 1000
    printing = median(timed([kuchi, "cards", str(large), "--json"], scratch / "kept")[0] for _ in range(5)) * 1000
    report("100,000 rows, read by `check`", reading, "ms")
    report("100,000 rows, printed by `cards --json`", printing, "ms", reading)


def anki_launch(collection: str) -> float:
    start = time.perf_counter()
    with subprocess.Popen([*ANKI, "launch", collection], stdout=subprocess.PIPE, env=environment(Path("."))) as process:
        assert process.stdout.readline().startswith(b"card:")
        elapsed = time.perf_counter() - start
        process.communicate()
    return elapsed * 1000


def bench_collection(kuchi: str, scratch: Path, count: int) -> None:
    print(f"{count:,} cards, {count * 10:,} reviews")
    package, home, collection = generate(scratch, count), scratch / "home", str(scratch / "bench.anki2")

    def target(limit: float) -> float | None:
        return limit if count == 100_000 else None

    def anki(job: str) -> tuple[float, float]:
        _, megabytes, output = timed([*ANKI, job, collection, str(package)], home)
        return float(output.split()[-1]), megabytes

    def import_both() -> tuple[float, ...]:
        shutil.rmtree(home, ignore_errors=True)
        Path(collection).unlink(missing_ok=True)
        figures = *anki("import"), *timed([kuchi, "import", str(package)], home)[:2]
        finish_background()
        return figures

    imports = [import_both() for _ in range(3 if count <= 100_000 else 1)]
    theirs, their_memory, seconds, memory = map(median, zip(*imports, strict=True))
    report("import", seconds, "s", target(theirs / 4), theirs)
    report("import, peak memory", memory, "MB", target(their_memory), their_memory)

    run(kuchi, home, "config", "motion", "reduced")
    # In turns, so that the machine's changes of pace touch both alike.
    turns = [
        (anki_launch(collection), launch(kuchi, lambda: home, "Bench", runs=3), launch(kuchi, lambda: home, runs=3))
        for _ in range(21)
    ]
    theirs, ours, whole_day = map(median, zip(*turns, strict=True))
    report("first card", ours, "ms", target(theirs / 30), theirs)
    report("first card of the whole day", whole_day, "ms", target(theirs / 30), theirs)

    run(kuchi, home, "config", "round_size", "300")
    session = Session(kuchi, home, "Bench")
    session.until(FIRST_CARD)
    report("memory at the first card", session.megabytes(), "MB", target(20))
    session.drain(0.5)
    theirs = anki("answer")[0] * 1000
    pairs = [(response(session, b"3", 0.005), response(session, b"l", 0.005)) for _ in range(100)]
    graded, ungraded = (median(times) for times in zip(*pairs, strict=True))
    report("answer, key to next card", graded, "ms")
    # The key for "later" shows the next card too, but saves nothing.
    report("answer, less the time to show a card", graded - ungraded, "ms", target(min(1, theirs)), theirs)
    theirs = anki("answer-at-once")[0] * 1000
    at_once = median(response(session, b"3" * 20) / 20 for _ in range(5))
    report("answer, with no pause between them", at_once, "ms", target(theirs), theirs)
    report("peak memory while studying", session.megabytes(), "MB", target(25))
    report("Challenge opens", response(session, b"\t"), "ms", target(30))
    questions = [(response(session, b"1"), response(session, b"\r"))[1] for _ in range(9)]
    report("next question, slowest", max(questions), "ms", target(5))
    response(session, b"\t")
    response(session, b"/")
    theirs = anki("search")[0] * 1000
    searches = [response(session, f"\x15zq{attempt}".encode()) for attempt in range(9)]
    report("search with no match", median(searches), "ms", target(min(30, theirs)), theirs)
    opens = [(response(session, b"\t"), response(session, b"\x1b[Z"))[0] for _ in range(5)]
    report("Stats opens", median(opens), "ms", target(30))
    session.close()
    finish_background()

    # Anki's optimiser is left out of the largest run, to keep that short.
    theirs = anki("optimize")[0] if count <= 100_000 else None
    report("optimize", timed([kuchi, "optimize"], home)[0], "s", theirs and target(theirs), theirs)


def main(kuchi: str, *parts: str) -> None:
    if kuchi == "--generate":
        return write_package(Path(parts[0]), int(parts[1]))
    named = {
        "launch": bench_launch,
        "drag": bench_drag,
        "pixels": bench_pixels,
        "writing": bench_writing,
        "lists": bench_lists,
        "queries": bench_queries,
        "keys": bench_keys,
        "link": bench_link,
        "notes": bench_notes,
        "mining": bench_mining,
        "fitting": bench_fitting,
        "growth": bench_growth,
        "limits": bench_limits,
    }
    adopt_background()
    for part in parts or [*named, "10000", "100000", "1000000"]:
        with tempfile.TemporaryDirectory() as scratch:
            if part in named:
                named[part](os.path.abspath(kuchi), Path(scratch))
            else:
                bench_collection(os.path.abspath(kuchi), Path(scratch), int(part))


if __name__ == "__main__":
    main(*sys.argv[1:])
