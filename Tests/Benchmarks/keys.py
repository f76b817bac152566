"""How long each kind of key holds the screen with 100,000 cards, and how soon long work can be cancelled."""

import select
import time
from pathlib import Path

from collection import write_list
from measure import FIRST_CARD, generate, report
from session import Session, finish_background, run

LONGEST_SILENCE: float = 100
BUSY_LINE_END: bytes = b"\x1b[m\x1b8"
TAB, BACK_TAB, RIGHT, ENTER, ESCAPE = b"\t", b"\x1b[Z", b"\x1b[C", b"\r", b"\x1b"

Step = tuple[str | None, bytes]
# What a step's result must show, so that a tour that has lost its way fails.
PROOFS: dict[str, bytes] = {
    "save a card": b"Changed",
    "add a card": b"Added",
    "undo that": b"Undid",
    "export": b"Exported",
    "tag all": b"Tagged 100,0",
    "list the tags": b"100",
    "cram": b"Remembered 0/",
}


def typed(text: object) -> Step:
    return None, b"\x15" + str(text).encode()


def press(session: Session, keys: bytes, proof: bytes = b"") -> tuple[float, float]:
    """Milliseconds of the longest silence until the result is drawn, and of the whole wait."""
    start = last = drawn = session.send(keys)
    longest, was_busy, seen = 0.0, True, b""
    while select.select([session.master], [], [], 30 if was_busy else 0.3)[0]:
        seen += session.read()
        is_busy, now = seen.endswith(BUSY_LINE_END), time.perf_counter()
        # A frame that follows another with no busy line between is no answer to the key, but a timer's.
        if was_busy or is_busy:
            longest, drawn = max(longest, now - last), now
        last, was_busy = now, is_busy
    assert proof in seen, (keys, seen[-400:])
    return longest * 1000, (drawn - start) * 1000


def tour(scratch: Path, name: str) -> list[Step]:
    """Keys from Learn through every tab. Those with a name are reported."""
    return [
        ("reveal", b" "),
        ("answer", b"3"),
        ("undo an answer", b"u"),
        ("set aside", b"s"),
        ("open the editor", b"i"),
        (None, b"x"),
        ("save a card", b"\x13"),
        ("undo that", b"u"),
        ("open the editor to add", b"a"),
        (None, b"new\tcard\tone"),
        ("add a card", b"\x13"),
        (None, ESCAPE),
        ("turn the deck", b"r"),
        (None, b"r"),
        ("Challenge", TAB),
        ("Decks", TAB),
        ("Stats", TAB),
        ("Settings", TAB),
        (None, BACK_TAB),
        (None, BACK_TAB),
        (None, b"E"),
        typed(scratch / f"{name}.apkg"),
        ("export", ENTER),
        ("list the cards", RIGHT),
        (None, b"o"),
        ("sort", ENTER),
        ("mark all", b"A"),
        (None, b"g"),
        typed("all"),
        ("tag all", ENTER),
        ("list the tags", b"t"),
        (None, ESCAPE),
        ("undo that", b"u"),
        ("cram", b"c"),
    ]


def cancel(session: Session, key: bytes, path: Path) -> float:
    """Milliseconds from Esc to the notice, for a file that is opened or imported from Decks."""
    for keys in [key, typed(path)[1]]:
        press(session, keys)
    session.send(ENTER)
    session.until("esc cancel")
    time.sleep(0.1)
    start = session.send(ESCAPE)
    elapsed = session.until("Cancelled") - start
    press(session, ESCAPE)
    return elapsed * 1000


def bench_keys(kuchi: str, scratch: Path) -> None:
    package, words = generate(scratch, 100_000), scratch / "words.csv"
    write_list(words, 100_000)
    run(kuchi, scratch / "imported", "import", package)
    finish_background()
    for name, deck in [("imported", "Bench"), ("list", words)]:
        print(f"Keys, 100,000 cards, {name}: until the result, for those that take over 50 ms")
        run(kuchi, scratch / name, "config", "motion", "reduced")
        session = Session(kuchi, scratch / name, deck)
        session.until(FIRST_CARD)
        session.drain(0.5)
        silences = []
        for title, keys in tour(scratch, name):
            silence, wait = press(session, keys, PROOFS.get(title, b""))
            silences.append(silence)
            if wait > 50:
                report(title or repr(keys), wait, "ms")
        report("longest that the screen is still", max(silences), "ms", LONGEST_SILENCE)
        session.close()
        finish_background()
    print("Cancelling")
    session = Session(kuchi, scratch / "cancelling", "Japanese phrases")
    session.until(FIRST_CARD)
    press(session, TAB + TAB)
    report("opening a list", cancel(session, b"f", words), "ms")
    report("an import", cancel(session, b"I", package), "ms")
    session.close()
