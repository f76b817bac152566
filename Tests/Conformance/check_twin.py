"""Live random days in a linked kuchi and, on a twin of the profile, in Anki's engine. They must not differ.

The clock stands still between steps, so that even Anki's fuzz and its random orders can be compared exactly.

usage: check_twin.py KUCHI [FIRST_SEED [COUNT]]
"""

import json
import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from anki.collection import Collection
from anki.decks_pb2 import Deck
from anki.scheduler_pb2 import CardAnswer
from anki_world import TAGS, advance, clock_variables, opened, rerun_with_movable_clock, stop_clock
from check_queries import random_query
from random_profile import TYPES, WORDS, changes, home_deck, make_profile
from session import environment, finish_background

DAYS: int = 6
RATINGS: list[int] = [CardAnswer.AGAIN, CardAnswer.HARD, CardAnswer.GOOD, CardAnswer.EASY]
TERMS: list[str] = [
    *WORDS[:6],
    *r"nc:cafe w:water w:d*g re:d.g re:^<i>cat back:re:\d{6}$ back:nc:*cafe* tag:nc:apfel tag:re:^l.*5".split(),
    *"is:new is:due is:learn is:review is:suspended is:buried is:buried-sibling is:buried-manually".split(),
    *"flag:0 flag:2 deck:filtered deck:current deck:Extra* deck:Words deck:*Verb*".split(),
    *"card:2 note:Cloze tag:leech tag:none".split(),
    *"added:3 edited:2 rated:1 rated:3:1 introduced:2 resched:4 prop:rated=-1 prop:rated>-3:3 prop:resched=0".split(),
    *"prop:ivl>=4 prop:due<=0 prop:due=1 prop:reps>2 prop:lapses>0 prop:ease<2.5 prop:pos<20".split(),
    *"prop:s>4.1 prop:d>0.55 prop:r<0.93 has-cd:x".split(),
    # Alone, Anki negates only half of this term.
    "(sc:*a*b or sc:hotdog)",
]
LEECH_TERMS: list[str] = ["tag:leech", "tag:none", "edited:2"]


class Difference(Exception):
    pass


def expect(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Difference(f"{what}\n    kuchi: {ours}\n    Anki:  {theirs}")


def rows(query: Callable[[str], list], today: int) -> dict[str, dict]:
    """What the learner could tell two collections apart by. A card that is made today has no id to compare."""
    name = "(select replace(flds, char(31), '|') from notes where id = nid) || ' ' || ord"
    columns = "did, type, queue, due, ivl, factor, reps, lapses, left, odue, odid, flags"
    cards = {
        row[0]: (*row[1:-1], json.loads(row[-1] or "{}")) for row in query(f"select {name}, {columns}, data from cards")
    }
    # kuchi clears a reset card's time of last answer, which Anki leaves to Check Database, at the price of a full sync.
    last = "(select type = 4 from revlog where cid = cards.id and (ease or not factor) order by id desc)"
    for (key,) in query(f"select {name} from cards where {last}"):
        cards[key][-1].pop("lrt", None)
    log = query(
        f"select r.id, {name}, ease, r.ivl, lastIvl, r.factor, time, r.type from revlog r join cards c on c.id = cid"
    )
    notes = query("select flds, mid, tags, sfld, csum from notes")
    decks = {key: counters(common, today) for key, common in query("select id, hex(common) from decks")}
    return {
        "card": cards,
        "log row": {row[0]: list(row[1:]) for row in log},
        "note": {row[0]: list(row[1:]) for row in notes},
        "deck": decks,
    }


def counters(common: str, today: int) -> tuple[int, int]:
    message = Deck.Common.FromString(bytes.fromhex(common))
    return (message.new_studied, message.review_studied) if message.last_day_studied == today else (0, 0)


def is_close(ours: object, theirs: object) -> bool:
    """Anki reckons memory in single precision, and logs the difficulty in thousandths."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        return ours.keys() == theirs.keys() and all(
            abs(ours[key] - theirs[key]) <= tolerance(key, theirs[key]) for key in ours
        )
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == 7 and theirs[4] < 1300:
        return ours[:4] + ours[5:] == theirs[:4] + theirs[5:] and abs(ours[4] - theirs[4]) <= 1
    if isinstance(ours, tuple) and isinstance(theirs, tuple):
        return all(map(is_close, ours, theirs))
    return ours == theirs


def tolerance(key: str, value: float) -> float:
    return {"s": 0.0002 + value / 2000, "d": 0.0021}.get(key, 0)


class Twins:
    def __init__(self, kuchi: str, folder: Path, seed: int) -> None:
        self.kuchi, self.home, self.rng = kuchi, folder / "home", random.Random(seed)
        self.profile, self.twin_path = folder / "User 1/collection.anki2", folder / "Twin/collection.anki2"
        self.steps: list[str] = []
        self.counts: Counter[str] = Counter()
        self.lock: sqlite3.Connection | None = None
        make_profile(self.profile, self.rng)
        self.twin_path.parent.mkdir()
        self.run("link", self.profile)

    def run(self, *arguments: object) -> str:
        env = environment(self.home, **clock_variables())
        done = subprocess.run([self.kuchi, *map(str, arguments)], env=env, capture_output=True, text=True, check=False)
        if done.returncode:
            raise Difference(f"{arguments}: {done.stderr}")
        return done.stdout

    def live(self) -> None:
        for _ in range(DAYS):
            if self.rng.random() < 0.3:
                self.run("link")
            with opened(self.profile) as collection:
                collection.sched.deck_due_tree()
                for _ in range(self.rng.randint(0, 4)):
                    advance(3)
                    name, change = self.rng.choice(list(changes(collection, self.rng).items()))
                    self.steps.append(name)
                    change()
            # Anki may stay closed overnight, and then yesterday's burials are still in the rows.
            advance(self.rng.choice([60, 60, 86400]))
            self.run("link")
            shutil.copy(self.profile, self.twin_path)
            with opened(self.twin_path) as twin:
                self.live_a_day(twin)
            advance(self.rng.choice([7200, 86400, 86400, 3 * 86400]))

    def live_a_day(self, twin: Collection) -> None:
        # Showing its decks makes Anki unbury what it buried yesterday.
        twin.sched.deck_due_tree()
        if self.rng.random() < 0.4:
            self.steps.append("Anki is open")
            self.lock = sqlite3.connect(self.profile)
            self.lock.executescript("pragma locking_mode = exclusive; begin exclusive; commit")
        self.search(twin)
        for _ in range(3):
            deck = self.rng.choice(twin.decks.all_names_and_ids(skip_empty_default=True))
            for _ in range(self.rng.randint(2, 12)):
                advance(self.rng.choice([4, 9, 30, 100, 700]))
                if self.rng.random() < 0.12:
                    self.edit(twin)
                elif not self.study(twin, deck.id):
                    break
                if self.lock is None and self.rng.random() < 0.3:
                    self.compare(twin, has_opened=False)
        self.search(twin)
        if self.lock:
            self.lock.close()
        self.lock = None
        self.compare(twin, has_opened=True)

    def names(self, twin: Collection) -> dict[int, str]:
        """kuchi's ids, by the twin's. A card keeps its id in both when its template moves."""
        query = "select c.id, guid, ord from cards c join notes n on n.id = nid"
        with closing(sqlite3.connect(self.home / "anki-link/replica.sqlite")) as db:
            known = dict(db.execute("select id, name from kuchi_names"))
        return {key: known.get(key, f"{guid}:{ordinal}") for key, guid, ordinal in twin.db.all(query)}

    def study(self, twin: Collection, deck: int) -> bool:
        # Choosing another deck makes Anki gather afresh, as each `kuchi next` does.
        for chosen in [next(other.id for other in twin.decks.all_names_and_ids() if other.id != deck), deck]:
            twin.decks.select(chosen)
        queued, names, name = (
            twin.sched.get_queued_cards(fetch_limit=999).cards,
            self.names(twin),
            twin.decks.name(deck),
        )
        ours = [line.split("\t")[0] for line in self.run("next", name).splitlines()]
        theirs = [names[entry.card.id] for entry in queued]
        if len(ours) == len(theirs):
            # Steps that end in the same second have no order.
            due = {
                names[entry.card.id]: entry.card.due if entry.card.due > 1e9 else names[entry.card.id]
                for entry in queued
            }
            expect(f"the order of {name}", [due.get(key, key) for key in ours], [due[key] for key in theirs])
        expect(f"the cards of {name}", sorted(ours), sorted(theirs))
        self.counts["queues"] += 1
        if not queued:
            return False
        grade, card = self.rng.choice([1, 1, 2, 3, 3, 3, 4]), twin.get_card(queued[0].card.id)
        self.steps.append(f"answer {card.id} in {name} with {grade}")
        card.start_timer()
        twin.sched.answer_card(twin.sched.build_answer(card=card, states=queued[0].states, rating=RATINGS[grade - 1]))
        self.run("answer", theirs[0], grade)
        self.counts["answers"] += 1
        if self.rng.random() < 0.1 and self.run_undo(twin, card.id):
            self.steps.append("undo")
        return True

    def run_undo(self, twin: Collection, card: int) -> bool:
        if twin.db.scalar("select type = 3 and factor = 0 from revlog where cid = ? order by id desc", card):
            return False
        if self.lock is None and self.rng.random() < 0.5:
            self.run("link")
        advance(1)
        twin.undo()
        self.run("undo")
        return True

    def edit(self, twin: Collection) -> None:
        card = twin.get_card(self.rng.choice(twin.find_cards("-is:suspended")))
        days, flag, tag = (
            self.rng.choice([0, 1, 60]),
            self.rng.randint(1, 3),
            self.rng.choice([*TAGS, "VERB::strong", '5"disk']),
        )
        options = [
            (["--set-aside"], lambda: twin.sched.suspend_cards([card.id])),
            (["--flag", flag], lambda: twin.set_user_flag_for_cards(flag, [card.id])),
            (["--due", days], lambda: twin.sched.set_due_date([card.id], str(days))),
            (["--add-tag", tag], lambda: twin.tags.bulk_add([card.nid], tag)),
        ]
        options += [(["--bury"], lambda: twin.sched.bury_cards([card.id]))] * (card.queue >= 0)
        options += [(["--reset"], lambda: twin.sched.schedule_cards_as_new([card.id], restore_position=True))] * (
            card.type > 0
        )
        arguments, in_anki = self.rng.choice(options)
        self.steps.append(f"edit {card.id} {arguments}")
        in_anki()
        self.run("edit", "--query", f"cid:{card.id}", *arguments)
        self.counts["edits"] += 1

    def add(self, twin: Collection) -> None:
        kind, deck = self.rng.choice(TYPES), home_deck(twin, self.rng)
        note = twin.new_note(twin.models.by_name(kind))
        for key in note.keys():
            note[key] = f"new {self.rng.randrange(10**9)}" + " {{c1::a}} {{c3::b}}" * (key == "Text")
        self.steps.append(f"add a {kind}")
        twin.add_note(note, deck)
        asked = re.search(r"(\w+)}}", note.note_type()["tmpls"][0]["qfmt"])[1]
        fields = [f"--set={key}={text}" for key, text in note.items() if key != asked]
        self.run("add", twin.decks.name(deck), note[asked], "--type", kind, *fields)

    def search(self, twin: Collection) -> None:
        names, current = self.names(twin), self.current_deck()
        twin.decks.select(current)
        some = ",".join(map(str, self.rng.sample(list(names), 3)))
        note = twin.get_card(self.rng.choice(list(names))).note()
        # A leech's note is tagged at the next exchange, and counts as edited then.
        if self.lock is None:
            self.run("link")
        terms = [*TERMS, f"cid:{some}", f"nid:{note.id}", f"mid:{note.mid}", f"did:{home_deck(twin, self.rng)}"]
        terms = [term for term in terms if not (self.counts["answers"] and self.lock and term in LEECH_TERMS)]
        for _ in range(3):
            query = random_query(self.rng, self.rng.randrange(3), terms)
            ours = {card["id"] for card in json.loads(self.run("cards", "User 1", f"--query={query}", "--json"))}
            theirs = {names[key] for key in twin.find_cards(query)}
            expect(f"found only on one side by {query}", ours - theirs, theirs - ours)
            self.counts["queries"] += 1

    def current_deck(self) -> int:
        with closing(sqlite3.connect(self.home / "anki-link/replica.sqlite")) as db:
            return int(db.execute("select val from config where key = 'curDeck'").fetchone()[0])

    def compare(self, twin: Collection, has_opened: bool) -> None:
        """Until Anki has opened the profile, cards that were buried yesterday may still be."""
        if has_opened and self.rng.random() < 0.5:
            advance(5)
            self.add(twin)
        self.run("link")
        today = twin.sched.today
        if has_opened:
            with opened(self.profile) as collection:
                assert collection.sched.today == today
                collection.sched.deck_due_tree()
                ours = rows(collection.db.all, today)
        else:
            with closing(sqlite3.connect(self.profile)) as db:
                ours = rows(lambda sql: db.execute(sql).fetchall(), today)
        twin.sched.deck_due_tree()
        for table, theirs in rows(twin.db.all, today).items():
            expect(
                f"each {table} that one side lacks",
                ours[table].keys() - theirs.keys(),
                theirs.keys() - ours[table].keys(),
            )
            for key, row in theirs.items():
                if table == "card" and not has_opened and ours[table][key][2] < -1 <= row[2]:
                    continue
                if not is_close(ours[table][key], row):
                    expect(f"the {table} {key}", ours[table][key], row)


def main(kuchi: str, first: str = "0", count: str = "6") -> int:
    with tempfile.TemporaryDirectory() as scratch:
        if (status := rerun_with_movable_clock(Path(scratch) / "clock")) is not None:
            return status
        failed = 0
        for seed in range(int(first), int(first) + int(count)):
            stop_clock()
            twins = Twins(os.path.abspath(kuchi), Path(scratch) / str(seed), seed)
            try:
                twins.live()
                assert twins.counts["answers"], "nothing was studied"
                print(
                    f"twin, seed {seed}: no difference in",
                    *(f"{n} {what}" for what, n in twins.counts.items()),
                    flush=True,
                )
            except Difference as difference:
                failed += 1
                print(f"twin, seed {seed}: {difference}\n  after {twins.steps[-8:]}", flush=True)
                if "KEEP" in os.environ:
                    shutil.copytree(twins.home.parent, Path(os.environ["KEEP"]) / str(seed), dirs_exist_ok=True)
            finish_background()
            shutil.rmtree(twins.home.parent)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
