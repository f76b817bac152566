"""Run a seeded stream of random keys, mouse events and resizes through every screen.

usage: soak.py KUCHI [EVENTS [SEED]]
"""

import json
import os
import random
import sqlite3
import sys
import tempfile
from collections import Counter
from pathlib import Path

from collection import write_list
from session import Session, mouse, run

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
# Not q, which quits.
LETTERS: str = " 1234ulstrpeo+-?mcndaxy/あ語é"


def events(rng: random.Random, size: tuple[int, int]) -> list[bytes]:
    kind = rng.random()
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


def has_quit(session: Session) -> bool:
    """Whether kuchi has quit, as its menu lets it. Any other end is a failure."""
    ended, status = os.waitpid(session.pid, os.WNOHANG)
    assert not ended or status == 0, f"kuchi ended with status {status}"
    return bool(ended)


def check_history(kuchi: str, home: Path) -> int:
    with sqlite3.connect(home / "history.sqlite") as database:
        assert database.execute("pragma integrity_check").fetchall() == [("ok",)]
    history, cards = json.loads(run(kuchi, home, "history", "--json")), json.loads(run(kuchi, home, "cards", "--json"))
    counts = Counter(review["card"] for review in history)
    assert history and all(card["reviews"] == counts[card["id"]] for card in cards), (
        "the index and the history disagree"
    )
    for file in home.glob("index.sqlite*"):
        file.unlink()
    assert json.loads(run(kuchi, home, "cards", "--json")) == cards, "a rebuilt index gives other schedules"
    return len(history)


def main(kuchi: str, total: str = "100000", seed: str = "1") -> None:
    rng, kuchi, size = random.Random(int(seed)), os.path.abspath(kuchi), (80, 24)
    with tempfile.TemporaryDirectory() as scratch:
        home, deck = Path(scratch) / "home", Path(scratch) / "words.csv"
        write_list(deck, 300)

        def start() -> Session:
            os.chdir(scratch)
            session = Session(kuchi, home, deck, size=size, EDITOR="true", PATH=scratch, COLORTERM="truecolor")
            session.drain(0.05, first=10)
            return session

        session, sent, since_start, growth, longest, baseline = start(), 0, 0, 0.0, 0, 0.0
        while sent < int(total):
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
                session, since_start, baseline = start(), 0, 0.0
                continue
            assert not is_silent, "kuchi does not answer Ctrl+L, so it has hung"
            if since_start > 3000:
                memory = session.megabytes("RssAnon")
                baseline = baseline or memory
                growth, longest = max(growth, memory - baseline), max(longest, since_start)
        session.close()
        print(f"{sent} events, {check_history(kuchi, home)} reviews")
        print(f"Memory grew {growth:.1f} MB at most, in runs of up to {longest} events")
        assert growth < 8, "memory keeps growing"


if __name__ == "__main__":
    main(*sys.argv[1:])
