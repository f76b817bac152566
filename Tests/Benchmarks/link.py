"""What a link to an Anki profile of 100,000 cards costs."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from statistics import median

from measure import ANKI, FIRST_CARD, generate, launch, report, timed
from session import Session, finish_background, response, run

CHANGES: int = 200


def bench_link(kuchi: str, scratch: Path) -> None:
    print("A linked profile of 100,000 cards, 1,000,000 reviews")
    package, profile = generate(scratch, 100_000), scratch / "User 1"
    imported, linked, collection = scratch / "imported", scratch / "linked", profile / "collection.anki2"
    profile.mkdir()
    subprocess.run([*ANKI, "import", collection, package], check=True, stdout=subprocess.DEVNULL)

    def both() -> tuple[float, float]:
        for home in [imported, linked]:
            shutil.rmtree(home, ignore_errors=True)
        importing = timed([kuchi, "import", str(package)], imported)[0]
        finish_background()
        return importing, timed([kuchi, "link", str(profile)], linked)[0]

    importing, linking = map(median, zip(*[both() for _ in range(3)], strict=True))
    report("first link", linking, "s", importing)
    pairs = [[launch(kuchi, lambda home=home: home, "Bench", runs=3) for home in [imported, linked]] for _ in range(7)]
    without, with_link = map(median, zip(*pairs, strict=True))
    report("first card", with_link, "ms", without)

    def look() -> float:
        """Less what any command takes to start and to open the library."""
        opening = median(timed([kuchi, "config", "name"], linked)[0] for _ in range(3))
        return (timed([kuchi, "link"], linked)[0] - opening) * 1000

    report("a look, with nothing changed", median(look() for _ in range(11)), "ms", 5)

    def answer_in_anki() -> float:
        subprocess.run([*ANKI, "answer-many", collection, str(CHANGES)], check=True, stdout=subprocess.DEVNULL)
        return look()

    # The profile is taken to have synced, as it has before anyone links it.
    with closing(sqlite3.connect(collection)) as db, db:
        for table in ["cards", "notes", "revlog", "col"]:
            db.execute(f"update {table} set usn = {2 if table == 'col' else 1}")
    look()
    report(f"a look, with {CHANGES} answers from Anki", median(answer_in_anki() for _ in range(3)), "ms", 50)

    def answer_in_kuchi() -> float:
        """While the collection is held, as Anki holds it, so that the answers wait."""
        with closing(sqlite3.connect(collection)) as db:
            db.executescript("pragma locking_mode = exclusive; begin exclusive; commit")
            session = Session(kuchi, linked, "Bench")
            session.until(FIRST_CARD)
            for _ in range(CHANGES):
                response(session, b"3", 0.002)
            session.close()
        assert f'"waiting":{CHANGES},' in waiting(kuchi, linked, collection)
        return look()

    for home in [imported, linked]:
        run(kuchi, home, "config", "motion", "reduced")
        run(kuchi, home, "config", "round_size", "300")
    report("the day's first write, with its backup", answer_in_kuchi(), "ms")
    report(f"a look, with {CHANGES} answers to write", median(answer_in_kuchi() for _ in range(3)), "ms", 50)
    report(f"first card, after {7 * CHANGES:,} answers today", launch(kuchi, lambda: linked, "Bench", runs=9), "ms")
    bench_many_changes(kuchi, linked, collection)


def bench_many_changes(kuchi: str, home: Path, collection: Path) -> None:
    """Whole commands, each on another 10,000 cards. Anki works on a copy."""
    copy = shutil.copy(collection, collection.with_name("copy.anki2"))
    for name, job, change in [("tagging", "tag", ["--add-tag", "many"]), ("setting aside", "suspend", ["--set-aside"])]:
        ours, theirs = [], []
        for digit in "123":
            query = f'"back:* {digit}____"'
            seconds, _, said = timed([kuchi, "edit", "Bench", "--query", query, *change], home)
            assert "10000 cards" in said.replace(",", ""), said
            ours.append(seconds)
            theirs.append(timed([*ANKI, job, str(copy), query, "many"], home)[0])
            run(kuchi, home, "link")
        report(f"{name} 10,000 cards", median(ours), "s", median(theirs), median(theirs))


def waiting(kuchi: str, home: Path, collection: Path) -> str:
    with closing(sqlite3.connect(collection)) as db:
        db.executescript("pragma locking_mode = exclusive; begin exclusive; commit")
        return run(kuchi, home, "link", "--json").replace(" ", "")
