"""One job for Anki's engine, in a process of its own. Prints the seconds that the job took.

usage: anki_engine.py JOB COLLECTION [PACKAGE | COUNT | ROWS FITS | QUERY [TAG]]
"""

import json
import statistics
import sys
import time
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest
from anki.deck_config_pb2 import UpdateDeckConfigsRequest

# Seconds before each answer, as kuchi is given. A processor that has been idle is slower to start.
PAUSE: float = 0.005


def import_package(collection: Collection, package: str) -> None:
    options = ImportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=package, options=options))


def compute_memory_states(collection: Collection) -> None:
    """Turning FSRS on is what makes Anki work them out."""
    deck = collection.decks.id("Bench")
    current = collection.decks.get_deck_configs_for_update(deck)
    configs = [entry.config for entry in current.all_config]
    collection.decks.update_deck_configs(UpdateDeckConfigsRequest(target_deck_id=deck, configs=configs, fsrs=True))
    collection.decks.select(deck)
    assert collection.db.scalar("select count() from cards where data not like '%\"s\"%'") == 0


def answer(collection: Collection, pause: float) -> float:
    times = []
    for _ in range(100):
        card = collection.sched.getCard()
        time.sleep(pause)
        start = time.perf_counter()
        collection.sched.answerCard(card, 3)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def search(collection: Collection) -> float:
    times = []
    for attempt in range(9):
        start = time.perf_counter()
        assert not collection.find_cards(f"zq{attempt}")
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def optimize(collection: Collection, current: list[float]) -> list[float]:
    arguments = {"ignore_revlogs_before_ms": 0, "num_of_relearning_steps": 1, "health_check": False}
    fitted = collection._backend.compute_fsrs_params(search="", current_params=current, **arguments).params
    assert fitted
    return list(fitted)


def optimize_along(collection: Collection, rows: list[list[int]], times: int) -> dict[int, list[float]]:
    """The parameters, by how many reviews they were fitted to. A row is a time, a card, a grade and a type."""
    fits, current = {}, []
    for count in (len(rows) * part // (times + 1) for part in range(1, times + 1)):
        collection.db.executemany("insert or ignore into revlog values (?,?,0,?,1,1,2500,4000,?)", rows[:count])
        fits[count] = current = optimize(collection, current)
    return fits


def main(job: str, path: str, package: str = "", times: str = "") -> None:
    collection = Collection(path)
    start = time.perf_counter()
    if job == "launch":
        print("card:", collection.sched.getCard().question(), flush=True)
    elif job == "import":
        import_package(collection, package)
        compute_memory_states(collection)
    elif job == "answer-many":
        preset = collection.decks.config_dict_for_deck_id(collection.decks.id("Bench"))
        if preset["rev"]["perDay"] < 9999:
            preset["rev"]["perDay"] = 9999
            collection.decks.update_config(preset)
        for card in map(collection.get_card, collection.find_cards("is:due")[: int(package)]):
            card.start_timer()
            collection.sched.answerCard(card, 3)
    elif job == "find":
        for card in map(collection.get_card, collection.find_cards(package)):
            print(*card.note().fields, card.due)
    elif job == "tag":
        collection.tags.bulk_add(collection.find_notes(package), times)
    elif job == "suspend":
        collection.sched.suspend_cards(collection.find_cards(package))
    elif job == "optimize":
        optimize(collection, [])
    elif job == "optimize-along":
        print(json.dumps(optimize_along(collection, json.loads(Path(package).read_text()), int(times))))
    measured = {
        "answer": lambda: answer(collection, PAUSE),
        "answer-at-once": lambda: answer(collection, 0),
        "search": lambda: search(collection),
    }.get(job)
    print(measured() if measured else time.perf_counter() - start)
    collection.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
