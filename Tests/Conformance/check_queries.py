"""Seeded random queries must find the cards that Anki's engine finds, on a collection that the engine made."""

import json
import random
import time
from collections.abc import Sequence
from pathlib import Path

from anki.collection import Collection, ExportAnkiPackageOptions
from anki.deck_config_pb2 import UpdateDeckConfigsRequest
from session import finish_background, run

DAY_MS: int = 86_400_000
WORDS: list[str] = "dog cat dig hotdog water watering blue a-b 50% 猫 犬 x_y".split()
TAGS: list[str] = ["animal", "animal::pet", "animal::pet::old", "Week1", "week2", "#exam"]
DECKS: list[str] = ["Lang", "Lang::Verbs", "Lang::Nouns", "My facts"]
TERMS: list[str] = [
    *WORDS,
    *"d_g w*g *dog front:dog back:*cat* front:_* text:*dog* fr*:cat back: x\\_y DOG".split(),
    '"dog cat"',
    '"deck:My facts"',
    *"deck:Lang deck:lang::verbs deck:*Nouns deck:L* tag:animal tag:animal::pet tag:week* tag:none tag:#exam".split(),
    *"tag:*pet note:Cloze note:basic* card:1 card:2 card:Cloze is:new is:due is:review is:suspended".split(),
    *"flag:0 flag:1 flag:3 prop:ivl>=5 prop:ivl<3 prop:due>2 prop:due<=0 prop:due=1 prop:reps>2 prop:lapses>0".split(),
    *"prop:s>4.1 prop:d>0.55 prop:r<0.8 rated:3 rated:10:1 rated:20:4 introduced:25".split(),
]


def fitted_parameters(kuchi: str, home: Path) -> list[float]:
    """Those that kuchi goes by, once it has finished fitting itself."""
    finish_background()
    return json.loads(run(kuchi, home, "optimize", "--json"))["parameters"]


def turn_fsrs_on(collection: Collection, parameters: Sequence[float] = ()) -> None:
    current = collection.decks.get_deck_configs_for_update(1)
    configs = [entry.config for entry in current.all_config]
    for preset in configs:
        preset.config.fsrs_params_6[:] = parameters
    collection.decks.update_deck_configs(UpdateDeckConfigsRequest(target_deck_id=1, configs=configs, fsrs=True))


def write_history(collection: Collection, key: int, rng: random.Random) -> None:
    """A few answers on past days, and the state that they would leave."""
    days = sorted(rng.sample(range(1, 40), rng.randint(1, 5)), reverse=True)
    lapses = interval = 0
    for place, ago in enumerate(days):
        ease = rng.choice([1, 2, 3, 3, 4]) if place else 3
        lapses += ease == 1
        interval = 1 if ease == 1 else rng.randint(1, 30)
        stamp = int(time.time() * 1000) - ago * DAY_MS - rng.randrange(10_000)
        while collection.db.scalar("select 1 from revlog where id = ?", stamp):
            stamp -= 1
        row = (stamp, key, ease, interval, min(place, 1))
        collection.db.execute("insert into revlog values (?,?,0,?,?,0,2500,900,?)", *row)
    due = collection.sched.today - days[-1] + interval
    change = "update cards set type = 2, queue = 2, factor = 2500, due = ?, ivl = ?, reps = ?, lapses = ? where id = ?"
    collection.db.execute(change, due, interval, len(days), lapses, key)


def make_collection(path: Path, rng: random.Random, notes: int = 150) -> Collection:
    collection = Collection(str(path))
    collection.db.execute("update col set crt = crt - 100 * 86400")
    collection.close()
    collection = Collection(str(path))
    for number in range(notes):
        kind = rng.choice(["Basic", "Basic (and reversed card)", "Cloze"])
        note = collection.new_note(collection.models.by_name(kind))
        front, back = (" ".join(rng.sample(WORDS, rng.randint(1, 2))) for _ in range(2))
        note.fields = [f"{front} {{{{c1::n{number}}}}} {{{{c2::m}}}}", ""] if kind == "Cloze" else [front, back]
        note.tags = rng.sample(TAGS, rng.randint(0, 2))
        collection.add_note(note, collection.decks.id(rng.choice(DECKS)))
    for key in collection.find_cards(""):
        if rng.random() < 0.7:
            write_history(collection, key, rng)
        if rng.random() < 0.1:
            collection.sched.suspend_cards([key])
        if rng.random() < 0.2:
            collection.set_user_flag_for_cards(rng.randint(1, 3), [key])
    turn_fsrs_on(collection)
    return collection


def random_query(rng: random.Random, depth: int, terms: Sequence[str] = TERMS) -> str:
    if depth == 0:
        return rng.choice(["", "", "-"]) + rng.choice(terms)
    parts = [random_query(rng, rng.randrange(depth), terms) for _ in range(rng.randint(2, 3))]
    text = parts[0] + "".join(rng.choice([" ", " or ", " OR ", " and "]) + part for part in parts[1:])
    return rng.choice(["({})", "-({})", "{}"]).format(text)


def card_names(collection: Collection) -> dict[int, str]:
    return dict(collection.db.all("select c.id, guid || ':' || ord from cards c join notes n on n.id = nid"))


def query_differences(kuchi: str, folder: Path) -> list[str]:
    folder.mkdir()
    rng, package, home = random.Random(5), folder / "queries.apkg", folder / "home"
    collection = make_collection(folder / "collection.anki2", rng)
    options = ExportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
    collection.export_anki_package(out_path=str(package), options=options, limit=None)
    run(kuchi, home, "import", package)
    turn_fsrs_on(collection, fitted_parameters(kuchi, home))
    names, faults, fruitful = card_names(collection), [], 0
    queries = TERMS + [random_query(rng, 2) for _ in range(300)]
    for query in queries:
        theirs = {names[key] for key in collection.find_cards(query)}
        found = json.loads(run(kuchi, home, "cards", "Lang", "My facts", f"--query={query}", "--json"))
        fruitful += 0 < len(theirs) < len(names)
        if differing := theirs ^ {card["id"] for card in found}:
            faults.append(f"{query}: {len(theirs)} cards in Anki, {len(found)} here, such as {min(differing)}")
    collection.close()
    print(f"{len(queries)} queries, of which {fruitful} find some cards but not all, {len(faults)} differences")
    return faults + ["too few queries tell cards apart"] * (fruitful * 2 < len(queries))
