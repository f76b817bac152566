"""Queries, typing and changes in bulk on 100,000 cards, beside Anki's engine."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from anki.collection import Collection
from anki_engine import compute_memory_states, import_package
from collection import write_package
from measure import ANKI, report, timed
from session import Session, finish_background, response, run

# Each is asked in several forms, so that neither side can answer from memory.
KINDS: dict[str, str] = {
    "a word": "ta{letter}",
    "a wildcard": "t*{letter}e_",
    "a field": "back:*e{letter}*",
    "a tag": "tag:{letter}*",
    "a deck": "deck:b*{letter}*",
    "state": "is:due -flag:{number}",
    "a property": "prop:ivl>{number}0",
    "recall": "prop:r<0.9{number}",
    "recent answers": "rated:{number}0:1",
    "logic": "(ta{letter} or is:due) -prop:lapses>{number}",
}
TENTH: str = "back:*0"


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def open_search(kuchi: str, home: Path) -> Session:
    session = Session(kuchi, home, "Bench")
    session.until("Remembered 0/")
    for keys in [b"\t", b"\t", b"\x1b[C", b"/"]:
        response(session, keys, 0.1)
    return session


def first_in_kuchi(kuchi: str, home: Path, text: str) -> float:
    """Milliseconds from a pasted query to the frame that lists its cards."""
    session = open_search(kuchi, home)
    elapsed = response(session, b"\x1b[200~" + text.encode() + b"\x1b[201~", 0.1)
    session.close()
    return elapsed


def first_in_anki(path: str, text: str) -> float:
    """Milliseconds for the engine's call alone, in a collection that has just been opened."""
    anki = Collection(path)
    elapsed = seconds(lambda: anki.find_cards(text))
    anki.close()
    return elapsed * 1000


def bench_queries(kuchi: str, scratch: Path) -> None:
    print("Queries and changes, 100,000 cards")
    package, home = scratch / "bench.apkg", scratch / "home"
    write_package(package, 100_000)
    run(kuchi, home, "import", package)
    finish_background()
    anki = Collection(path := str(scratch / "bench.anki2"))
    import_package(anki, str(package))
    compute_memory_states(anki)
    anki.close()
    for name, form in KINDS.items():
        texts = [form.format(letter=letter, number=number) for number, letter in enumerate("nshrl", 1)]
        turns = [(first_in_anki(path, text), first_in_kuchi(kuchi, home, text)) for text in texts]
        theirs, ours = map(median, zip(*turns, strict=True))
        report(f"{name}, first of its run", ours, "ms", theirs, theirs)
    text = "is:due prop:lapses>3"
    turns = [
        (timed([*ANKI, "find", path, text], home)[0], timed([kuchi, "cards", "--query", text], home)[0])
        for _ in range(5)
    ]
    theirs, ours = (median(times) * 1000 for times in zip(*turns, strict=True))
    report("a whole command that lists what it finds", ours, "ms", theirs, theirs)
    anki, session = Collection(path), open_search(kuchi, home)
    report("typing, slowest key", max(response(session, bytes([key])) for key in b"tea prop:ivl>30"), "ms", 50)
    session.close()
    jobs = {
        "set aside": (["--set-aside"], lambda: anki.sched.suspend_cards(anki.find_cards(TENTH))),
        "tag": (["--add-tag", "t"], lambda: anki.tags.bulk_add(anki.find_notes(TENTH), "t")),
    }
    for name, (change, job) in jobs.items():
        theirs = seconds(job) * 1000
        ours = seconds(lambda change=change: run(kuchi, home, "edit", "--query", TENTH, *change)) * 1000
        report(f"{name} 10,000 cards", ours, "ms", theirs, theirs)
    anki.close()
