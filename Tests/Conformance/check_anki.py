"""Check that Anki's engine imports what kuchi exports, with the same cards, due dates and review counts.

usage: check_anki.py KUCHI [PACKAGE...]    the packages are imported into kuchi first, besides generated ones
"""

import json
import os
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

from anki.collection import Collection
from anki_engine import import_package
from check_queries import fitted_parameters, query_differences, turn_fsrs_on
from collection import write_list, write_package
from session import Session, adopt_background, run

ROLLOVER_SECONDS: int = 4 * 3600


def as_anki_sees(package: Path, parameters: list[float]) -> dict[str, dict]:
    collection = Collection(str(package.with_suffix(".anki2")))
    import_package(collection, str(package))
    turn_fsrs_on(collection, parameters)
    cards = {}
    for key in collection.find_cards(""):
        card, stats = collection.get_card(key), collection.card_stats_data(key)
        guid, due = card.note().guid, datetime.fromtimestamp(stats.due_date - ROLLOVER_SECONDS, UTC).date().isoformat()
        name = guid.removeprefix("kuchi-") + "/r" * card.ord if guid.startswith("kuchi-") else f"{guid}:{card.ord}"
        cards[name] = {
            "deck": collection.decks.name(card.did),
            "due": due if card.type else None,
            "active": card.queue != -1,
            "reviews": collection.db.scalar(
                "select count() from revlog where cid = ? and ease > 0 and not (type = 3 and factor = 0)", key
            ),
            "stability": collection.compute_memory_state(key).stability,
        }
    assert not collection.media.check().missing, "media is missing"
    collection.close()
    return cards


def differences(kuchi: str, home: Path) -> list[str]:
    parameters = fitted_parameters(kuchi, home)
    run(kuchi, home, "export", "--output", home / "out.apkg")
    built_in = {deck["name"] for deck in json.loads(run(kuchi, home, "decks", "--json")) if deck["path"] is None}
    ours = {
        card["id"]: card for card in json.loads(run(kuchi, home, "cards", "--json")) if card["deck"] not in built_in
    }
    theirs = {
        name: card for name, card in as_anki_sees(home / "out.apkg", parameters).items() if not name.endswith("/r")
    }
    faults = [f"{name}: only one side has it" for name in ours.keys() ^ theirs.keys()]
    for name in ours.keys() & theirs.keys():
        stability = theirs[name].pop("stability")
        faults += [
            f"{name}: {key} is {ours[name][key]} here, {value} in Anki"
            for key, value in theirs[name].items()
            if ours[name][key] != value
        ]
        if abs((stability or 0) - (ours[name]["stability"] or 0)) > 0.01 * (stability or 0):
            faults.append(f"{name}: stability is {ours[name]['stability']} here, {stability} in Anki")
    reviews = sum(card["reviews"] for card in ours.values())
    print(f"{home.name}: {len(ours)} cards, {reviews} reviews, {len(faults)} differences")
    return faults


def main(kuchi: str, *packages: str) -> int:
    os.environ["TZ"] = "UTC"
    time.tzset()
    adopt_background()
    kuchi, faults = os.path.abspath(kuchi), []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        write_package(scratch / "generated.apkg", 300)
        write_list(scratch / "words.csv", 40)
        for source in [scratch / "words.csv", scratch / "generated.apkg", *map(Path, packages)]:
            home = scratch / "homes" / source.name
            session = Session(kuchi, home, source)
            session.until("reveal")
            session.send(b"3142s3u13r33")
            session.drain(1)
            session.close()
            faults += differences(kuchi, home)
        faults += query_differences(kuchi, scratch / "queries")
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
