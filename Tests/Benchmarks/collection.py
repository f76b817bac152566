"""Generated decks: a seeded Anki package with history, and a plain word list."""

import json
import random
import sqlite3
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

DAY: int = 86400
REVIEWS_PER_CARD: int = 10
TABLES: dict[str, str] = {
    "col": "crt, mod, scm, ver, dty, usn, ls, conf, models, decks, dconf, tags",
    "notes": "guid, mid, mod, usn, tags, flds, sfld, csum, flags, data",
    "cards": "nid, did, ord, mod, usn, type, queue, due, ivl, factor, reps, lapses, left, odue, odid, flags, data",
    "revlog": "cid, usn, ease, ivl, lastIvl, factor, time, type",
}


def words(count: int) -> Iterator[tuple[str, str, str]]:
    rng = random.Random(1)
    kana, kanji = [chr(c) for c in range(0x3042, 0x3093)], [chr(c) for c in range(0x4E00, 0x5600)]
    for number in range(count):
        meaning = " ".join("".join(rng.choices("etaoinshrdlu", k=rng.randint(3, 8))) for _ in range(rng.randint(1, 3)))
        yield "".join(rng.choices(kanji, k=3)), "".join(rng.choices(kana, k=5)), f"{meaning} {number}"


def write_list(path: Path, count: int) -> None:
    path.write_text("word,reading,meaning\n" + "".join(",".join(row) + "\n" for row in words(count)))


def write_package(path: Path, count: int) -> None:
    """Every card has ten reviews, and about one in twenty is due."""
    rng, now = random.Random(2), int(time.time())
    created = now - now % DAY - 2000 * DAY + 4 * 3600
    database = path.with_suffix(".db")
    database.unlink(missing_ok=True)
    db = sqlite3.connect(database)
    for table, columns in TABLES.items():
        db.execute(f"create table {table} (id integer primary key, {columns})")
    db.execute("create table graves (usn, oid, type)")
    fields = [
        {"name": name, "ord": n, "sticky": False, "rtl": False, "font": "Arial", "size": 20}
        for n, name in enumerate(["Front", "Back"])
    ]
    template = {"name": "Card 1", "ord": 0, "qfmt": "{{Front}}", "afmt": "{{FrontSide}}<hr id=answer>{{Back}}"}
    model = {
        "id": 7,
        "name": "Words",
        "type": 0,
        "mod": 0,
        "usn": 0,
        "sortf": 0,
        "did": None,
        "css": "",
        "flds": fields,
        "tmpls": [template],
    }
    today = {key: [0, 0] for key in ["lrnToday", "revToday", "newToday", "timeToday"]}
    deck = {"id": 8, "name": "Bench", "usn": 0, "collapsed": False, "dyn": 0, "conf": 1, **today}
    preset = {
        "id": 1,
        "name": "Default",
        "mod": 0,
        "usn": 0,
        "maxTaken": 60,
        "autoplay": True,
        "timer": 0,
        "new": {},
        "rev": {},
        "lapse": {},
    }
    documents = [{"schedVer": 2, "creationOffset": 0}, {"7": model}, {"8": deck}, {"1": preset}, {}]
    db.execute("insert into col values (1,?,0,0,11,0,0,0,?,?,?,?,?)", (created, *map(json.dumps, documents)))
    for number, (question, _, answer) in enumerate(words(count)):
        key, steps, interval = created * 1000 + number, [], 0
        for review in range(REVIEWS_PER_CARD):
            rating = rng.choices([1, 2, 3, 4], [12, 8, 72, 8])[0]
            interval = 1 if rating == 1 else min(150, round(interval * rng.uniform(1.4, 2.4)) + 1)
            steps.append((rating, interval, 0 if review == 0 else 1))
        due = 2000 - rng.randint(0, 10) if rng.random() < 0.05 else 2001 + rng.randint(0, max(0, interval - 4))
        day = min(due - interval, 1997) - sum(step[1] for step in steps[:-1])
        for rating, gap, kind in steps:
            stamp = (created + day * DAY + 3600) * 1000 + number * 20
            db.execute("insert into revlog values (?,?,0,?,?,0,2500,4000,?)", (stamp, key, rating, gap, kind))
            day += gap
        db.execute(
            "insert into notes values (?,?,7,?,0,'',?,?,0,0,'')",
            (key, f"g{rng.getrandbits(48):x}", created, f"{question}\x1f{answer}", question),
        )
        db.execute(
            "insert into cards values (?,?,8,0,?,0,2,2,?,?,2500,10,0,0,0,0,0,'')", (key, key, created, due, interval)
        )
    db.commit()
    db.close()
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.write(database, "collection.anki21")
        package.writestr("media", "{}")
    database.unlink()
