"""What a script sees when it reads and changes the lived-in library, and how two such records differ."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from lived_in import CONFIG, PACKAGES, TEXTS, edit
from world import User

# The changelog names each.
NEW_DEFAULTS: set[str] = {"key.change_asked"}
WRITES: list[list[str]] = [
    ["add", "My cards", "吹雪", "blizzard", "--pronunciation", "ふぶき"],
    ["add", "Trip::Rail", "platform", "andén"],
    ["add", "Fresh deck", "=1+1", "two, or\t2"],
    ["add", "spanish", "leche", "milk"],
    ["add", "japanese", "空", 'sky, "heaven"', "--pronunciation", "そら"],
    ["add", "physics", "What is the unit of power?", "The watt"],
    ["add", "capitals", "Kenya", "Nairobi"],
    ["add", "french", "poisson", "fish"],
    ["config", "new_per_day", "7"],
    ["config", "retention", ""],
    ["config", "--deck", "physics", "new_per_day", "1"],
    ["import", "downloads/birds.csv"],
    ["import", "downloads/modern.apkg"],
    ["import", "downloads/collection.colpkg"],
    ["reset", "course"],
    ["remove", "untidy"],
    ["sync"],
]
EXPORTS: list[list[str]] = [
    ["spanish", "japanese", "--output", "exports/words.csv"],
    ["My cards", "Trip::Rail", "--output", "exports/mine.tsv"],
    ["flags", "physics", "--output", "exports/notes.md"],
    ["spanish", "Science", "--output", "exports/anki.apkg"],
]
FAILURES: list[list[str]] = [
    ["cards", "no such deck"],
    ["cards", "dropped::nothing"],
    ["check", "files/absent.tsv"],
    ["check", "files/untidy.tsv"],
    ["import", "downloads/absent.apkg"],
    ["import", "downloads/img/flag.png"],
    ["add", "spanish", "perro", "dog"],
    ["remove", "no such deck"],
    ["reset", "no such deck"],
    ["export", "spanish", "--output", "absent/words.csv"],
    ["sync", "absent/shared"],
    ["study", "spanish"],
]
MISUSES: list[list[str]] = [
    ["cards", "--no-such-option"],
    ["check"],
    ["add", "My cards", "a question alone"],
    ["add", "My cards", "", "an answer alone"],
    ["config", "no_such_setting"],
    ["config", "retention", "7"],
    ["config", "--deck", "spanish", "rollover_hour", "3"],
    ["export", "spanish"],
    ["export", "spanish", "--output", "exports/words.pdf"],
]


def without_note_files(output: object) -> object:
    """An import's notes are no longer in text files, and parents are listed first, as the changelog says."""
    if not isinstance(output, list):
        return output
    for item in output:
        if re.search(r"/home/decks/[^/]+/[^/]+\.txt$", item.get("path") or ""):
            item["path"] = item["path"].rpartition("/")[0]
        if ":" in item.get("id", "") and "/files/" not in (item.get("file") or "") and "line" in item:
            item.update(file=None, line=None)
    runs = groupby(output, lambda item: ":" in item.get("id", ""))
    return [item for is_anki, run in runs for item in sorted(run, key=lambda item: item["deck"] if is_anki else "")]


@dataclass
class Transcript:
    user: User
    entries: dict[str, object] = field(default_factory=dict)
    surprises: list[str] = field(default_factory=list)
    """Exit statuses other than the script expects. Two binaries that fail alike would otherwise agree."""
    stage: str = "at first"

    def note(self, label: str, value: object) -> None:
        assert f"{self.stage}, {label}" not in self.entries, label
        self.entries[f"{self.stage}, {label}"] = value

    def command(self, *arguments: str, status: int = 0) -> object:
        """Notes the exit status and whatever in the output is meant for a program. Prose may change."""
        result, label = self.user.attempt(*arguments), f"`{' '.join(arguments)}`"
        if result.returncode != status:
            self.surprises.append(f"{self.stage}, {label} exits with {result.returncode}: {result.stderr.strip()}")
        output: object = None
        if "--json" in arguments:
            try:
                # New decks are now made in the sync folder, as the changelog says.
                output = without_note_files(json.loads(result.stdout.replace("/shared/decks/", "/home/decks/")))
            except ValueError:
                self.surprises.append(f"{self.stage}, {label} gives no JSON: {result.stdout[:80]!r}")
        elif arguments[0] == "config" and "=" in result.stdout:
            lines = (line.partition("=") for line in result.stdout.splitlines())
            output = {key.strip(): value.strip() for key, _, value in lines if key.strip() not in NEW_DEFAULTS}
        elif arguments[0] in ["due", "config"]:
            output = result.stdout
        self.note(label, {"status": result.returncode, "output": output})
        return output

    def overview(self) -> None:
        self.command("due")
        for name in ["decks", "cards", "stats"]:
            self.command(name, "--json")
        self.command("config")
        for deck in ["spanish", "japanese", "course", "capitals", "physics", "Hiragana"]:
            self.command("config", "--deck", deck)


def read(script: Transcript) -> None:
    script.overview()
    script.command("history", "--json")
    script.command("config", "round_size")
    for deck in ["latin", "course::grammar", "Trip", "Science", "flags", "Katakana"]:
        script.command("cards", deck, "--json")
    script.command("cards", "--tag", "animal", "--json")
    script.command("cards", "spanish", "physics", "--tag", "food,units", "--json")
    # A search finds extras too, and the built-in decks have more of those than the release's.
    script.command("cards", "spanish", "japanese", "Science", "--search", "water", "--json")
    for name in [*TEXTS, "files/course", "files/latin.txt", *(f"downloads/{package}" for package in PACKAGES)]:
        if (script.user.root / name).exists():
            script.command("check", name, "--json", status=int(name == "files/untidy.tsv"))


def write(script: Transcript) -> None:
    user = script.user
    # Before any command, so that without an index only the old history says what this card was.
    edit(user.root / "files/spanish.tsv", "restorante", "restaurante")
    for status, commands in [(1, FAILURES), (2, MISUSES)]:
        for arguments in commands:
            script.command(*arguments, status=status)
    script.stage = "after the errors"
    script.overview()
    for arguments in WRITES:
        settings = (user.home / "config").read_text()
        script.command(*arguments)
        # A collection now brings its presets, as the changelog says.
        if arguments[-1].endswith("pkg"):
            (user.home / "config").write_text(settings)
        # Today's binary does this by itself.
        if arguments[0] == "import":
            user.run("optimize")
    script.stage = "after the changes"
    script.overview()
    script.command("history", "--json")
    for arguments in EXPORTS:
        script.command("export", *arguments)
        for card in script.command("cards", arguments[-1], "--json") or []:
            # In a package, a card that has been edited goes by its first id.
            if arguments[-1].endswith(".apkg"):
                del card["id"]
    # Each search finds one card, so the order in which a round is dealt does not matter. These grades leave no
    # choice of days, which the releases make by chance and today's binary by load.
    user.study("1", "spanish", "--search", "restaurante")
    user.study("2", "My cards", "--search", "blizzard")
    user.study("1", user.root / "files/dropped.tsv", "--search", "alpha")
    script.stage = "after studying"
    script.overview()
    # A deck that comes back on the list may do so in another place.
    script.entries["after studying, `cards --json`"]["output"].sort(key=lambda card: card["deck"])
    script.command("optimize", "--json")
    config = (user.home / "config").read_text().splitlines()
    script.note("the config's remarks", [line in config for line in CONFIG.splitlines() if "#" in line or ";" in line])
    for path in sorted(path for path in (user.root / "files").rglob("*") if path.is_file()):
        content = path.read_bytes()
        # How an added card is indented is no part of what a program reads.
        script.note(str(path.relative_to(user.root)), json.loads(content) if path.suffix == ".json" else content)


def recover(script: Transcript) -> None:
    """Puts an old backup in the history's place, as the documentation says to."""
    home = script.user.home
    for file in home.glob("history.sqlite*"):
        file.unlink()
    backups = sorted(home.glob("backups/*.sqlite"))
    (home / "history.sqlite").write_bytes(backups[len(backups) // 2].read_bytes())
    script.overview()
    script.command("history", "--json")
    script.command("sync")
    script.stage = "after a sync"
    script.overview()


def differences(old: object, new: object, place: str = "") -> Iterator[str]:
    """Where `new` is not `old`, except that its objects may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            inner = f"{place}.{key}" if place else key
            yield from differences(value, new[key], inner) if key in new else [f"{inner} is gone"]
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{place} had {len(old)} items, and has {len(new)}"
            return
        for position, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}[{position}]")
    # The last digits depend on the order of the arithmetic, as 1 - 0.9 is not quite 0.1.
    elif isinstance(old, float) and isinstance(new, float) and math.isclose(old, new, rel_tol=1e-12):
        return
    # Python takes True for 1, and JSON does not.
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{place} was {old!r:.200}, and is {new!r:.200}"
