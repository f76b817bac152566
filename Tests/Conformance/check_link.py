"""Live through seeded random weeks with a linked kuchi, a desktop Anki and a phone, and check that all three agree.

usage: check_link.py KUCHI [FIRST_SEED [COUNT]]
"""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from anki.collection import Collection
from anki_world import (
    TAGS,
    add_note,
    advance,
    answer,
    clock_variables,
    make_profile,
    opened,
    rerun_with_movable_clock,
    sync,
    sync_server,
    tables,
)
from session import Session, adopt_background, environment

DAYS: int = 14


class World:
    def __init__(self, kuchi: str, folder: Path, address: str, seed: int) -> None:
        self.kuchi, self.folder, self.address, self.rng = kuchi, folder, address, random.Random(seed)
        self.desk, self.phone = folder / "User 1/collection.anki2", folder / "User 2/collection.anki2"
        self.home, self.words = folder / "home", (f"w{number}" for number in range(9999))
        self.window: Collection | None = None
        self.added: list[str] = []
        # By guids, the word that was typed into each note last, and whether in kuchi.
        self.typed: dict[str, tuple[str, bool]] = {}
        self.steps: list[str] = []
        self.servers = children()
        make_profile(self.desk, self.rng, uses_fsrs=seed % 3 != 2)
        self.phone.parent.mkdir()
        for path, way in [(self.desk, "upload"), (self.phone, "download")]:
            with opened(path) as collection:
                sync(collection, address, way)
        # With an odd seed, the phone is a second computer, which has a kuchi of its own.
        self.homes = [self.home, folder / "other"][: 1 + seed % 2]
        for home in self.homes:
            self.run("config", "motion", "reduced", home=home)

    def run(self, *arguments: object, home: Path | None = None) -> str:
        env = environment(home or self.home, **clock_variables())
        done = subprocess.run([self.kuchi, *map(str, arguments)], env=env, capture_output=True, text=True, check=False)
        assert done.returncode == 0, (arguments, done.stderr)
        return done.stdout

    @contextmanager
    def anki(self, on_phone: bool) -> Iterator[Collection]:
        """Work at the desk is synced before and after, since a conflict between two Ankis is not kuchi's to repair."""
        if not on_phone:
            self.sync_all()
        with opened(self.phone if on_phone else self.desk) as collection:
            yield collection
        if not on_phone:
            self.sync_all()

    def sync_all(self) -> None:
        self.close_anki()
        for path in [self.desk, self.phone, self.desk]:
            advance(5)
            with opened(path) as collection:
                sync(collection, self.address)

    def open_anki(self) -> None:
        self.window = self.window or Collection(str(self.desk))

    def close_anki(self) -> None:
        if self.window:
            self.window.close()
        self.window = None

    def study_elsewhere(self) -> None:
        self.study_in_kuchi(self.homes[-1])

    def sync_folder(self) -> None:
        (self.folder / "shared").mkdir(exist_ok=True)
        for home in self.rng.sample(self.homes, len(self.homes)):
            self.run("sync", self.folder / "shared", home=home)

    def study_in_kuchi(self, home: Path | None = None) -> None:
        session = Session(
            self.kuchi, home or self.home, self.rng.choice(["Words", "Études", "All decks"]), **clock_variables()
        )
        session.until("quit")
        for _ in range(self.rng.randint(1, 8)):
            session.send(self.rng.choice("1333324uusf").encode())
            session.drain(0.02)
            advance(2)
        if self.rng.random() < 0.2:
            os.kill(session.pid, signal.SIGKILL)
            session.wait()
            # Its exchange outlives it, and would keep Anki from opening.
            for child in children() - self.servers:
                os.waitpid(child, 0)
        else:
            session.close()

    def edit_in_kuchi(self) -> None:
        word, cards = next(self.words) + "y", ["Words", "Études", "--query", f"n{self.rng.randrange(45)}"]
        changes = [
            ["--set-aside"],
            ["--restore"],
            ["--bury"],
            ["--reset"],
            ["--due", "1-9"],
            ["--flag", self.rng.randint(0, 7)],
            ["--add-tag", self.rng.choice(["Öl", "zebra", "ß", "ДОМ"])],
            ["--remove-tag", self.rng.choice(TAGS)],
            ["--set", f"answer={word} & <é>"],
        ]
        if (change := self.rng.choice(changes))[0] == "--set":
            for card in json.loads(self.run("cards", *cards, "--json")):
                self.typed[card["id"].rpartition(":")[0]] = (word, True)
        self.run("edit", *cards, *change)
        if self.rng.random() < 0.4:
            self.run("link")
        if self.rng.random() < 0.3:
            undone = subprocess.run(
                [self.kuchi, "undo"],
                env=environment(self.home, **clock_variables()),
                capture_output=True,
                text=True,
                check=False,
            )
            # If the edit changed nothing, the step before it goes.
            if undone.stdout.startswith("Undone: added"):
                self.added.pop()
            elif undone.stdout.startswith("Undone: set "):
                self.typed = {guid: entry for guid, entry in self.typed.items() if not entry[1]}

    def add_in_kuchi(self) -> None:
        self.added.append(word := next(self.words) + "x")
        self.run("add", "Words::Verbs", *self.rng.choice([[word, "new"], [f"{word} {{{{c1::a}}}} {{{{c3::b}}}}"]]))

    def exchange(self) -> None:
        self.run("link")

    def kill_an_exchange(self) -> None:
        with subprocess.Popen(
            [self.kuchi, "link"], env=environment(self.home, **clock_variables()), stdout=subprocess.PIPE
        ) as process:
            pause(self.rng.uniform(0.005, 0.08))
            process.kill()

    def study_in_anki(self) -> None:
        with self.anki(on_phone=self.rng.random() < 0.7) as collection:
            cards = [*collection.find_cards("is:due"), *collection.find_cards("is:new -is:suspended")[:4]]
            for card in self.rng.sample(cards, min(len(cards), self.rng.randint(1, 6))):
                answer(collection, card, self.rng.choice([1, 2, 3, 3, 4]))

    def edit_in_anki(self) -> None:
        with self.anki(on_phone=self.rng.random() < 0.7) as collection:
            card = collection.get_card(self.rng.choice(collection.find_cards("-w*x")))
            note = card.note()
            note.fields[1] = next(self.words) + "y"

            def save() -> None:
                collection.update_note(note)
                self.typed[note.guid] = (note.fields[1], False)

            self.rng.choice(
                [
                    *[save] * 3,
                    lambda: collection.sched.suspend_cards([card.id]),
                    lambda: collection.sched.unsuspend_cards(collection.find_cards("is:suspended")),
                    lambda: collection.set_user_flag_for_cards(self.rng.randint(0, 7), [card.id]),
                    # Giving a date to a card that has been reset leaves work for Check Database, in Anki alone.
                    lambda: (card.type or not card.reps) and collection.sched.set_due_date([card.id], "0-5"),
                    lambda: collection.sched.schedule_cards_as_new([card.id]),
                    lambda: collection.set_deck([card.id], collection.decks.id("Études")),
                    lambda: collection.remove_notes([note.id]),
                    lambda: add_note(collection, self.rng, next(self.words), collection.decks.id("Words::Nouns")),
                ]
            )()

    def edit_on_both(self) -> None:
        """The desk syncs in between, and still knows nothing of the phone's edit."""
        with opened(self.phone) as collection:
            note = collection.get_note(self.rng.choice(collection.find_notes("-w*x")))
            note.fields[1] = next(self.words) + "y"
            collection.update_note(note)
        self.typed[note.guid] = (note.fields[1], False)
        advance(60)
        self.close_anki()
        with opened(self.desk) as collection:
            collection.set_config("changed", next(self.words))
            sync(collection, self.address)
        self.run("edit", "Words", "Études", "--query", f"nid:{note.id}", "--add-tag", next(self.words))
        self.exchange()

    def sync_one(self) -> None:
        if (path := self.rng.choice([self.desk, self.phone])) == self.desk:
            self.close_anki()
        with opened(path) as collection:
            sync(collection, self.address)

    def download_one_way(self) -> None:
        """Only kuchi's own work is unsent, so only that is dropped."""
        self.sync_all()
        self.study_in_kuchi()
        self.add_in_kuchi()
        self.exchange()
        with opened(self.desk) as collection:
            sync(collection, self.address, "download")

    def restore_a_backup(self) -> None:
        self.close_anki()
        self.exchange()
        shutil.copy(self.desk, self.folder / "backup")
        self.study_in_kuchi()
        self.add_in_kuchi()
        self.exchange()
        shutil.copy(self.folder / "backup", self.desk)

    def live(self) -> None:
        if self.rng.random() < 0.5:
            self.open_anki()
        self.run("link", self.desk.parent)
        for home in self.homes[1:]:
            self.run("link", self.phone.parent, home=home)
        weights = {
            self.study_elsewhere: 3,
            self.sync_folder: 2,
            self.study_in_kuchi: 6,
            self.edit_in_kuchi: 4,
            self.add_in_kuchi: 1,
            self.exchange: 2,
            self.kill_an_exchange: 2,
            self.study_in_anki: 5,
            self.edit_in_anki: 3,
            self.edit_on_both: 1,
            self.sync_one: 5,
            self.open_anki: 2,
            self.close_anki: 1,
            self.download_one_way: 0.3,
            self.restore_a_backup: 0.3,
        }
        for _ in range(DAYS):
            for step in self.rng.choices(list(weights), list(weights.values()), k=7):
                self.steps.append(step.__name__)
                step()
                advance(self.rng.randint(5, 4000))
            advance(72000)
        self.close_anki()
        for _ in range(4):
            self.sync_folder()
            self.sync_all()

    def faults(self) -> list[str]:
        status, desk = json.loads(self.run("link", "--json")), tables(self.desk)
        faults = [f"left over: {status}"] if status["waiting"] or status["unsent"] else []
        # Two machines that write one answer may know different things of what went before it, which its row records.
        width = 3 if len(self.homes) > 1 else None
        both = [{**side, "revlog": [row[:width] for row in side["revlog"]]} for side in [desk, tables(self.phone)]]
        faults += differences("the phone", *both)
        with opened(self.desk) as collection:
            faults += self.disagreements(collection) + self.lost_texts(collection)
            problems, is_sound = collection.fix_integrity()
            faults += [] if is_sound else [f"Check Database: {problems}"]
            faults += [verdict for verdict in collection.db.list("pragma integrity_check") if verdict != "ok"]
            faults += [
                f"{word} is there {count} times"
                for word in self.added
                if (count := len(collection.find_notes(word))) != 1
            ]
            if is_sound:
                sync(collection, self.address)
        return faults + differences("Check Database", desk, tables(self.desk))

    def lost_texts(self, collection: Collection) -> list[str]:
        """What was typed in Anki stays. What was typed in kuchi may lose to that, and is then kept in a file."""
        fields = dict(collection.db.all("select guid, flds from notes"))
        kept = "".join(path.read_text() for path in self.home.glob("anki-backups/*.txt"))
        return [
            f"{word} was typed into {guid} in {'kuchi' if is_ours else 'Anki'}, and is lost"
            for guid, (word, is_ours) in self.typed.items()
            if guid in fields and word not in fields[guid] + (kept if is_ours else "")
        ]

    def disagreements(self, collection: Collection) -> list[str]:
        ours = {card["id"]: card for card in json.loads(self.run("cards", "Words", "Études", "--json"))}
        reviews = json.loads(self.run("history", "--json"))
        faults, hour = [], collection.get_config("rollover") * 3600
        for key in collection.find_cards(""):
            card = collection.get_card(key)
            name, due = f"{card.note().guid}:{card.ord}", card.odue or card.due
            seconds = due if due > 1e9 else collection.sched.day_cutoff + (due - collection.sched.today - 1) * 86400
            flags = ["red", "orange", "green", "blue", "pink", "turquoise", "purple"]
            theirs = {
                "deck": collection.decks.name(card.odid or card.did),
                "due": datetime.fromtimestamp(seconds - hour, UTC).date().isoformat() if card.type else None,
                "active": card.queue != -1,
                "tags": sorted(
                    tag.casefold()
                    for tag in card.note().tags + [f"flag::{flag}" for flag in flags[card.flags - 1 : card.flags]]
                ),
            }
            own = ours.pop(name, None) or {"tags": []}
            own["tags"] = sorted(tag.casefold() for tag in own["tags"])
            faults += [
                f"{name}: {field} is {own.get(field)} here, {value} in Anki"
                for field, value in theirs.items()
                if own.get(field) != value
            ]
            logged = collection.db.all("select ease, type, factor from revlog where cid = ? order by id", key)
            grades = [review["grade"] for review in reviews if review["card"] == name]
            if card.reps < sum(ease > 0 for ease, _, _ in logged) and not any(kind == 4 for _, kind, _ in logged):
                faults.append(f"{name}: {card.reps} answers are counted, of {logged}")
            # An answer that was undone after a sync stays in Anki's log, with a change by hand after it.
            spare = sum(ease > 0 for ease, _, _ in logged) - len(grades)
            if not 0 <= spare <= sum(kind == 4 for _, kind, _ in logged):
                faults.append(f"{name}: the answers are {grades} here, {logged} in Anki")
        return faults + [f"{name} is not in Anki" for name in ours]


def children() -> set[int]:
    return set(map(int, Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()))


def pause(seconds: float) -> None:
    end = time.perf_counter() + seconds
    while time.perf_counter() < end:
        os.sched_yield()


def differences(other: str, ours: dict[str, list], theirs: dict[str, list]) -> list[str]:
    return [
        f"{name} differ from {other}'s: {[row for row in rows if row not in theirs[name]][:2]}, "
        f"{[row for row in theirs[name] if row not in rows][:2]}"
        for name, rows in ours.items()
        if rows != theirs[name]
    ]


def main(kuchi: str, first: str = "0", count: str = "6") -> int:
    with tempfile.TemporaryDirectory() as scratch:
        if (status := rerun_with_movable_clock(Path(scratch) / "clock")) is not None:
            return status
        adopt_background()
        faults = []
        for seed in range(int(first), int(first) + int(count)):
            with sync_server(Path(scratch) / f"server{seed}") as address:
                world = World(os.path.abspath(kuchi), Path(scratch) / str(seed), address, seed)
                world.live()
                found = world.faults()
            print(f"link, seed {seed}: {len(world.steps)} steps, {len(found)} faults", *found, sep="\n  ", flush=True)
            if found and "KEEP" in os.environ:
                shutil.copytree(world.folder, Path(os.environ["KEEP"]) / str(seed), dirs_exist_ok=True)
            faults += found
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
