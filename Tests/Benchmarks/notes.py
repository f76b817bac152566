"""What linking and editing cost with a heavy note type, and whether sending notes and unused styles grow linearly.

usage: notes.py PROFILE COUNT plain|heavy|RULES
"""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from collection import words
from measure import report, timed
from session import environment

NOTES: int = 30_000
# A folder with front.html, back.html, style.css and fields.txt. docs/performance.md says where to get them.
HEAVY_TYPE: Path = Path(os.environ.get("ANKING", "anking"))


def make_profile(path: Path, count: int, kind: str) -> None:
    from anki.collection import AddNoteRequest, Collection

    path.mkdir()
    collection, rng = Collection(str(path / "collection.anki2")), random.Random(3)
    model = collection.models.by_name("Cloze")
    if kind == "heavy":
        names = (HEAVY_TYPE / "fields.txt").read_text().splitlines()
        model["flds"][1]["name"] = names[1]
        for name in names[2:]:
            collection.models.add_field(model, collection.models.new_field(name))
        model["tmpls"][0].update(
            qfmt=(HEAVY_TYPE / "front.html").read_text(), afmt=(HEAVY_TYPE / "back.html").read_text()
        )
        model["css"] = (HEAVY_TYPE / "style.css").read_text()
    elif kind != "plain":
        model["css"] += "".join(f".unused{number} div {{ display: none }}" for number in range(int(kind)))
    collection.models.update_dict(model)
    model, deck, requests = collection.models.get(model["id"]), collection.decks.id("Bench"), []
    for question, reading, meaning in words(count):
        note = collection.new_note(model)
        note.fields[:2] = [
            f"<b>{question}</b> is {{{{c1::{meaning}}}}} as a rule",
            f"<div><i>{reading}</i> {meaning}</div>",
        ]
        # A third of the notes have something behind one of the heavy type's buttons.
        note.fields[rng.randrange(1, min(8, len(note.fields)))] += f"<div>{meaning}</div>" * (rng.random() < 0.4)
        note.tags = [f"#Step1::Chapter{rng.randrange(20)}::Part{rng.randrange(9)}"]
        requests.append(AddNoteRequest(note, deck))
    collection.add_notes(requests)
    collection.close()


def linked(kuchi: str, scratch: Path, count: int, kind: str) -> tuple[Path, float]:
    """The library, and the seconds that its first link took."""
    profile, home = scratch / f"{kind} {count}", scratch / f"home {kind} {count}"
    subprocess.run([sys.executable, __file__, profile, str(count), kind], check=True)

    def link() -> float:
        shutil.rmtree(home, ignore_errors=True)
        return timed([kuchi, "link", str(profile)], home)[0]

    return home, median(link() for _ in range(3))


def bench_notes(kuchi: str, scratch: Path) -> None:
    print(f"A linked profile of {NOTES:,} cloze notes")
    plain = linked(kuchi, scratch, NOTES, "plain")[1]
    report("first link, Anki's own type", plain, "s")
    report("first link, with 1,000 unused rules of CSS", linked(kuchi, scratch, NOTES, "1000")[1], "s")
    if HEAVY_TYPE.is_dir():
        home, heavy = linked(kuchi, scratch, NOTES, "heavy")
        report("first link, AnKing's type", heavy, "s", 3 * plain)

        def change(number: int, *arguments: str) -> float:
            """With the command that next shows the card, which renders it again."""
            query = ["Bench", "--query", f'" {20_000 + number}}}}}"']
            seconds = timed([kuchi, "edit", *query, *arguments], home)[0]
            return (seconds + timed([kuchi, "next", "Bench", "--limit", "1"], home)[0]) * 1000

        report("one edit of it, and the next card", median(change(n, "--set", "Extra=new") for n in range(7)), "ms", 50)
        report("one tag on it, and the next card", median(change(n, "--add-tag", "new") for n in range(7)), "ms", 50)
    else:
        print("  AnKing's type is left out, since ANKING names no folder")
    for count in [500, 5000]:
        home, rows = linked(kuchi, scratch, count // 100, "plain")[0], scratch / "new.tsv"
        rows.write_text("".join(f"{question}\t{meaning}\n" for question, _, meaning in words(count)))
        with rows.open() as text:
            subprocess.run(
                [kuchi, "add", "Bench", "-"], stdin=text, env=environment(home), check=True, stdout=subprocess.PIPE
            )
        seconds, _, said = timed([kuchi, "link"], home)
        assert f"{count:,} changes written" in said or f"{count} changes written" in said, said
        report(f"sending {count:,} new notes", seconds, "s")


if __name__ == "__main__":
    make_profile(Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
