"""Run a seeded stream of random keys, mouse events and resizes through every screen.

usage: soak.py KUCHI [EVENTS [SEED]]
"""

import itertools
import json
import os
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from typing import NamedTuple

from collection import write_list
from session import Session, adopt_background, finish_background, mouse, run

SPECIAL: list[bytes] = [
    b"\r",
    b"\r",
    b"\t",
    b"\x1b[Z",
    b"\x1b[A",
    b"\x1b[B",
    b"\x1b[B",
    b"\x1b[C",
    b"\x1b[D",
    b"\x1b[6~",
    b"\x1b[H",
    b"\x7f",
    b"\x15",
    b"\x1b\x1b[I",
]
# Each opens a screen from the Decks tab.
OPENERS: list[bytes] = [b"w\x15story.txt\r", b"O\x15picture.svg\r"]
# Not q, which quits, nor /, with which a path that is typed could leave the scratch folder.
LETTERS: str = " 1234ulstrpeobjkI+-?mcndaxygvzwあ語é"
SEARCH_KEY: str = "語"
# Caches are still filling before this many events.
WARM_UP: int = 3000
SAMPLE_EVERY: int = 100
# In a shorter run, one step of the allocator would pass for a trend.
SHORTEST_JUDGED: int = 20_000
# Screens and window sizes move memory by up to 1 MB, which is this much over half of the shortest run.
MOST_BYTES_PER_EVENT: int = 100


class Sample(NamedTuple):
    events: int
    """Since kuchi was last started."""
    megabytes: float


def events(rng: random.Random, size: tuple[int, int]) -> list[bytes]:
    kind = rng.random()
    if kind < 0.005:
        return [rng.choice(OPENERS)]
    if kind < 0.4:
        return [rng.choice(SPECIAL)]
    if kind < 0.75:
        return [rng.choice(LETTERS).encode()]
    if kind < 0.8:
        return [
            rng.choice(
                [
                    b"\x1b[O",
                    b"\xff\xc3",
                    b"\x1b[200~pasted\x1b[31m\ntext\x1b[201~",
                    mouse(rng.choice([64, 65, 66, 80, 81]), 9, 9),
                ]
            )
        ]
    # Never the bottom row, where a label quits.
    button, column, row = rng.choice([0, 0, 0, 2, 8]), rng.randrange(size[0]), rng.randrange(size[1] - 1)
    reports = [mouse(button, column, row)]
    for _ in range(rng.choice([0, 0, 3, 8])):
        column, row = max(0, column + rng.randint(-9, 9)), max(0, row + rng.randint(-2, 2))
        reports.append(mouse(button + 32, column, row))
    return reports + ([mouse(button, column, row, "m")] if rng.random() < 0.9 else [])


def write_sources(scratch: Path) -> None:
    """A text to mine, its dictionary and a picture. The machine's dictionaries would add their own size when opened."""
    words = ["".join(letters) for letters in itertools.product("bdkl", "aeou", "nprs", "aeou")]
    (scratch / "trans").mkdir()
    (scratch / "trans/de-en").write_text("".join(f"{word} {{adj}} :: {word[::-1]}\n" for word in words))
    (scratch / "story.txt").write_text("".join(f"Das ist nicht {word}, und er ist es auch nicht.\n" for word in words))
    (scratch / "picture.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60"/>')


def has_quit(session: Session) -> bool:
    """Whether kuchi has quit, as its menu lets it. Any other end is a failure."""
    ended, status = os.waitpid(session.pid, os.WNOHANG)
    assert not ended or status == 0, f"kuchi ended with status {status}"
    return bool(ended)


def check_history(kuchi: str, home: Path) -> int:
    with sqlite3.connect(home / "history.sqlite") as database:
        assert database.execute("pragma integrity_check").fetchall() == [("ok",)]
        # An edited card has answers under its earlier ids too.
        edited = {card for (card,) in database.execute("select value from events where kind = 'link'")}
    history, cards = json.loads(run(kuchi, home, "history", "--json")), json.loads(run(kuchi, home, "cards", "--json"))
    counts = Counter(review["card"] for review in history)
    assert history and all(card["reviews"] == counts[card["id"]] for card in cards if card["id"] not in edited), (
        "the index and the history disagree"
    )
    for file in home.glob("index.sqlite*"):
        file.unlink()
    assert json.loads(run(kuchi, home, "cards", "--json")) == cards, "a rebuilt index gives other schedules"
    return len(history)


def bytes_per_event(samples: list[Sample]) -> float:
    """The median slope between samples half the span apart, which the peak of a large window does not move."""
    pairs = zip(samples, samples[len(samples) // 2 :], strict=False)
    return median((late.megabytes - early.megabytes) / (late.events - early.events) for early, late in pairs) * 2**20


def check_memory(runs: list[list[Sample]]) -> None:
    """Each run is one process, so only the longest can show where memory settles."""
    warm = [[sample.megabytes for sample in samples if sample.events > WARM_UP] for samples in runs]
    growth = max((max(sizes) - sizes[0] for sizes in warm if sizes), default=0)
    longest = max(runs, key=len)
    length = longest[-1].events
    print(f"Memory grew {growth:.1f} MB at most, in runs of up to {length} events")
    tenths = [longest[(len(longest) - 1) * tenth // 10] for tenth in range(1, 11)]
    print("Resident MB at each tenth of the longest:", *(f"{sample.megabytes:.1f}" for sample in tenths))
    if length < SHORTEST_JUDGED:
        print(f"Not judged whether it levels off: that needs at least {SHORTEST_JUDGED} events")
    else:
        slope = bytes_per_event(longest[len(longest) // 2 :])
        print(f"Over its last half: {slope:.0f} bytes an event, where {MOST_BYTES_PER_EVENT} are allowed")
        assert slope <= MOST_BYTES_PER_EVENT, "memory has not levelled off"
    assert growth < 8, "memory keeps growing"


def main(kuchi: str, total: str = "100000", seed: str = "1") -> None:
    rng, kuchi, size = random.Random(int(seed)), os.path.abspath(kuchi), (80, 24)
    with tempfile.TemporaryDirectory() as scratch:
        home, deck = Path(scratch) / "home", Path(scratch) / "words.csv"
        write_list(deck, 300)
        write_sources(Path(scratch))
        written = Path(scratch) / "written.tsv"
        written.write_text("question\tanswer\n" + "".join(f"{chr(0x3042 + n)}十\tword {n}\n" for n in range(60)))
        run(kuchi, home, "import", written)
        run(kuchi, home, "config", "--deck", "written", "ask", "written")
        run(kuchi, home, "config", "key.search", SEARCH_KEY)

        def start() -> Session:
            os.chdir(scratch)
            folders = dict.fromkeys(["PATH", "HOME", "XDG_DATA_DIRS"], scratch)
            session = Session(kuchi, home, deck, size=size, EDITOR="true", COLORTERM="truecolor", **folders)
            session.drain(0.05, first=10)
            return session

        adopt_background()
        session, sent, since_start = start(), 0, 0
        runs: list[list[Sample]] = [[]]
        # Some events quit kuchi, so a full soak goes on until one run is long enough to judge.
        needed = SHORTEST_JUDGED if int(total) >= SHORTEST_JUDGED else 0
        while sent < int(total) or max(map(len, runs)) <= needed // SAMPLE_EVERY:
            assert sent < 10 * int(total), f"kuchi never ran for {needed} events without quitting"
            if rng.random() < 0.01:
                size = (rng.randint(30, 160), rng.randint(9, 50))
                session.resize(*size)
            batch = events(rng, size)
            session.send(b"".join(batch))
            session.drain(0.0005)
            sent, since_start = sent + len(batch), since_start + len(batch)
            is_silent = False
            if rng.random() < 0.01:
                session.send(b"\x0c")
                is_silent = session.drain(0.01, first=5)[1] == 0
            if has_quit(session):
                session, since_start = start(), 0
                runs.append([])
                continue
            assert not is_silent, "kuchi does not answer Ctrl+L, so it has hung"
            # Pages of files are left out, since the kernel takes them back at will.
            if since_start >= len(runs[-1]) * SAMPLE_EVERY and (memory := session.megabytes("RssAnon")):
                runs[-1].append(Sample(since_start, memory))
        session.close()
        finish_background()
        print(f"{sent} events, {check_history(kuchi, home)} reviews")
        check_memory(runs)


if __name__ == "__main__":
    main(*sys.argv[1:])
