"""A library whose link and import a release has left with edits, changes that wait, and steps to undo."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing

from anki.collection import Collection
from transcript import Transcript, differences
from world import User, restore, snapshot

IMPORT_EDITS: list[list[str]] = [
    ["--query", "Lima", "--set", "answer=Lima,\nby the sea"],
    ["--query", "deck:Science", "--add-tag", "later"],
    ["--query", "deck:General::Histories is:suspended or Peru", "--move-to", "Elsewhere"],
    ["--query", "note:Cloze", "--delete"],
]


def make_profile(user: User) -> str:
    path = user.root / "User 1/collection.anki2"
    path.parent.mkdir()
    collection = Collection(str(path))
    collection.set_config("fsrs", True)
    for word in ["eins", "zwei", "drei", "vier"]:
        note = collection.new_note(collection.models.by_name("Basic (and reversed card)"))
        note.fields = [f"<b>{word}</b>", word[::-1]]
        collection.add_note(note, collection.decks.id("Zahlen"))
    collection.close()
    return str(path)


def live_in(user: User, profile: str) -> None:
    user.run("import", "downloads/modern.apkg")
    user.run("link", profile)
    user.run("edit", "Zahlen", "--query", "eins", "--set", "Back=one")
    user.run("link")
    for arguments in IMPORT_EDITS:
        user.run("edit", "modern", *arguments)
    with closing(sqlite3.connect(profile)) as anki:
        anki.executescript("pragma locking_mode = exclusive; begin exclusive; commit")
        user.study("4", "Zahlen", "--query", "drei card:1")
        user.run("add", "Zahlen", "fünf", "five")
        user.study("4", "Zahlen", "--search", "fünf")
        user.run("edit", "Zahlen", "--query", "zwei", "--set", "Back=two", "--add-tag", "even")
        user.run("edit", "Zahlen", "--query", "vier", "--set-aside")
        user.run("add", "Zahlen", "sechs", "six")


def play(user: User, profile: str, sends_first: bool) -> dict[str, object]:
    script = Transcript(user)

    def look(stage: str) -> None:
        cards = user.cards("modern", "User 1")
        keys = ["deck", "question", "answer", "tags", "active", "reviews"]
        script.note(stage, sorted([str(card[key]) for key in keys] for card in cards))

    look("the cards")
    script.note("what waits", json.loads(user.run("link", "--json"))["waiting"] if sends_first else 0)
    for step in range(0 if sends_first else 9):
        user.run("undo")
        look(f"after undo {step + 1}")
    user.run("import", "downloads/modern.apkg")
    user.run("link")
    look("after an import and an exchange")
    with closing(sqlite3.connect(profile)) as db:
        sql = "select flds, tags, ord, queue, reps from cards join notes n on n.id = nid order by flds, ord"
        script.note("the profile", [list(row) for row in db.execute(sql)])
    return script.entries


def linked_differences(old: User, new: User) -> Iterator[str]:
    old, new = old.on("linked"), new.on("linked")
    profile = make_profile(old)
    live_in(old, profile)
    saved = snapshot(old.root)
    for sends_first in [True, False]:
        plays = []
        for user in [old, new]:
            restore(old.root, saved)
            plays.append(play(user, profile, sends_first))
        yield from differences(*plays)
