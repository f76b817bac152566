"""A desktop profile, a second collection as the phone, Anki's sync server on loopback, and a movable clock."""

import contextlib
import glob
import json
import os
import random
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from anki.collection import Collection
from anki.sync_pb2 import SyncAuth

TAGS: list[str] = ["noun", "Verb", "Äpfel", "élan", "Straße", "дом", "level::N5", "語"]


def rerun_with_movable_clock(clock: Path) -> int | None:
    """The status of this script run again under libfaketime, or None if this is that run."""
    if "FAKETIME_TIMESTAMP_FILE" in os.environ:
        return None
    clock.write_text("+0\n")
    faked = {
        "LD_PRELOAD": glob.glob("/usr/lib/*/faketime/libfaketimeMT.so.1")[0],
        "FAKETIME_TIMESTAMP_FILE": str(clock),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",
        "NO_FAKE_STAT": "1",
        "TZ": "UTC",
    }
    return subprocess.run([sys.executable, *sys.argv], env={**os.environ, **faked}, check=False).returncode


def clock_variables() -> dict[str, str]:
    return {key: value for key, value in os.environ.items() if "FAKE" in key or key == "LD_PRELOAD"}


def set_clock(text: str) -> None:
    clock = Path(os.environ["FAKETIME_TIMESTAMP_FILE"])
    clock.with_suffix(".next").write_text(text + "\n")
    clock.with_suffix(".next").replace(clock)


def stop_clock() -> None:
    """From now on it moves only by `advance`."""
    set_clock("2031-01-01 09:00:00")


def advance(seconds: int) -> None:
    text = Path(os.environ["FAKETIME_TIMESTAMP_FILE"]).read_text().strip()
    if text.startswith("+"):
        set_clock(f"+{int(text) + seconds}")
    else:
        set_clock(str(datetime.fromisoformat(text) + timedelta(seconds=seconds)))


@contextlib.contextmanager
def opened(path: Path) -> Iterator[Collection]:
    collection = Collection(str(path))
    try:
        yield collection
    finally:
        collection.close()


@contextlib.contextmanager
def sync_server(folder: Path) -> Iterator[str]:
    """Its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {"SYNC_HOST": "127.0.0.1", "SYNC_PORT": str(port), "SYNC_USER1": "a:b", "SYNC_BASE": str(folder)}
    command = [sys.executable, "-m", "anki.syncserver"]
    with subprocess.Popen(command, env={**os.environ, **settings}, stdout=subprocess.PIPE, text=True) as server:
        try:
            while "listening" not in (line := server.stdout.readline()):
                assert line, "the sync server did not start"
            threading.Thread(target=server.stdout.read, daemon=True).start()
            yield f"http://127.0.0.1:{port}/"
        finally:
            server.kill()


def sync(collection: Collection, address: str, one_way: str | None = None) -> None:
    auth = SyncAuth(hkey=collection.sync_login("a", "b", address).hkey, endpoint=address)
    if one_way is None:
        assert collection.sync_collection(auth, False).required == 0, "a full sync was asked for"
        return
    collection.close_for_full_sync()
    collection.full_upload_or_download(auth=auth, server_usn=None, upload=one_way == "upload")
    collection.reopen(after_full_sync=True)


def answer(collection: Collection, card_id: int, grade: int) -> None:
    card = collection.get_card(card_id)
    card.timer_started = time.time() - 3.21
    collection.sched.answerCard(card, grade)
    advance(2)


def make_profile(path: Path, rng: random.Random, uses_fsrs: bool) -> None:
    """Two presets, three note types and a filtered deck, after some days of study."""
    path.parent.mkdir(parents=True)
    with opened(path) as collection:
        collection.set_config("fsrs", uses_fsrs)
        collection.set_config("rollover", rng.choice([0, 4, 6]))
        preset = collection.decks.add_config("Strict")
        preset["new"].update(perDay=6, delays=[2, 15], bury=True)
        preset["rev"].update(perDay=40, bury=True)
        preset["lapse"].update(leechFails=3, leechAction=0)
        preset["desiredRetention"] = 0.85
        collection.decks.update_config(preset)
        decks = [collection.decks.id(name) for name in ["Words::Nouns", "Words::Verbs", "Études"]]
        for name in ["Words", "Words::Nouns"]:
            collection.decks.set_config_id_for_deck_dict(collection.decks.by_name(name), preset["id"])
        for number in range(45):
            add_note(collection, rng, f"n{number}", rng.choice(decks))
    for _ in range(6):
        with opened(path) as collection:
            for card in rng.sample(list(collection.find_cards("-is:suspended")), 12):
                answer(collection, card, rng.choice([1, 3, 3, 4]))
        advance(86400)
    with opened(path) as collection:
        filtered = collection.sched.get_or_create_filtered_deck(0)
        filtered.name, filtered.config.search_terms[0].search = "Extra", "deck:Études is:review"
        filtered.allow_empty, filtered.config.search_terms[0].limit = True, 3
        del filtered.config.search_terms[1:]
        collection.sched.add_or_update_filtered_deck(filtered)


def add_note(collection: Collection, rng: random.Random, word: str, deck: int) -> None:
    kind = rng.choice(["Basic", "Basic (and reversed card)", "Basic (optional reversed card)", "Cloze"])
    note = collection.new_note(collection.models.by_name(kind))
    note.fields[:2] = [f"{word} {{{{c1::a}}}} {{{{c2::b}}}}" if kind == "Cloze" else f"<i>{word}</i>", f"of {word}"]
    note.tags = rng.sample(TAGS, 2)
    collection.add_note(note, deck)


def tables(path: Path) -> dict[str, list]:
    """What two collections that have synced must agree on."""
    queries = {
        "cards": "id, nid, did, ord, type, queue = -1, due, ivl, factor, reps, lapses, odue, odid, flags, data",
        "notes": "id, guid, mid, tags, flds, sfld, csum",
        "revlog": "id, cid, ease, ivl, lastIvl, factor, time, type",
    }
    with contextlib.closing(sqlite3.connect(path)) as db:
        found = {
            name: db.execute(f"select {columns} from {name} order by id").fetchall()
            for name, columns in queries.items()
        }
    found["cards"] = [(*row[:-1], json.loads(row[-1] or "{}")) for row in found["cards"]]
    return found
