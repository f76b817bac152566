"""Queries, typing and changes in bulk on 100,000 cards, beside Anki's engine."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from anki.collection import Collection
from anki_engine import compute_memory_states, import_package
from collection import write_package
from measure import report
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


def bench_queries(kuchi: str, scratch: Path) -> None:
    print("Queries and changes, 100,000 cards")
    package, home = scratch / "bench.apkg", scratch / "home"
    write_package(package, 100_000)
    run(kuchi, home, "import", package)
    finish_background()
    anki = Collection(str(scratch / "bench.anki2"))
    import_package(anki, str(package))
    compute_memory_states(anki)
    session = Session(kuchi, home, "Bench")
    session.until("Remembered 0/")
    for keys in [b"\t", b"\t", b"\x1b[C", b"/"]:
        response(session, keys, 0.5)
    report("the first query about history", response(session, b"is:new"), "ms")
    ratios = []
    for name, form in KINDS.items():
        texts = [form.format(letter=letter, number=number) for number, letter in enumerate("nshrl", 1)]
        theirs = median(seconds(lambda text=text: anki.find_cards(text)) for text in texts) * 1000
        ours = median(response(session, b"\x15" + text.encode()) for text in texts)
        report(name, ours, "ms", theirs, theirs)
        ratios.append(ours / theirs)
    report("median, over Anki's time", median(ratios), "x", 0.5)
    response(session, b"\x15")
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
