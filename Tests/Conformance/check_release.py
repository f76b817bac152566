"""Check that today's binary takes over a library that a release made, and answers a script as that release did.

usage: check_release.py KUCHI COMMIT...
"""

import glob
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from linked_release import linked_differences
from lived_in import check_lived_in, live_in
from session import adopt_background
from transcript import Transcript, differences, read, recover, write
from world import Snapshot, User, restore, snapshot

CHECKOUT: Path = Path(__file__).resolve().parents[2]
MOST_SHOWN: int = 15
# By the release that reads them worse.
READ_BETTER: dict[str, dict[str, str]] = {}
READ_BETTER["53e606d"] = {
    "bank.csv": "question,A,B,C,answer\nBird?,fox,owl,bee,B\nInsect?,fox,owl,bee,C\n",
    "owls.md": "Q: What do owls eat?\nA: Mice\n\n## Next week\n\nAsk about the rota.\n",
    "quiz.json": json.dumps(
        [{"q": "Fish?", "options": ["cod", "owl"], "answer": 1}, {"q": "Dog?", "options": ["cod", "fox"], "answer": 2}]
    ),
}
READ_BETTER["e18f07f"] = {
    "maths.md": r"""
Q: Simplify $\frac{a}{b}c$
A: $\frac{1}{2}x$

Q: Simplify $\sqrt{a}b$
A: $\underbrace{x+x}_{2x}$

Q: Invert $\begin{pmatrix}1&2\\3&4\end{pmatrix}$
A: $\frac{1}{ad}\mathbf{M}$

Q: $\overline{AB}$ is
A: $\mathcal{L} \subsetneq \mathbb{E}$
""",
    "rivers.md": "#flashcards\n\n> [!note] Rivers\n> The ==Nile== flows north.\n",
    "words.csv": "german,english,sentence,translation\nEule,owl,Da ist sie.,There it is.\nUhu,owl,Wo?,Where?\n",
}

Script = Callable[[Transcript], None]


def released_binary(commit: str) -> Path:
    binary = CHECKOUT / ".build/releases" / commit / "kuchi"
    if binary.exists():
        return binary
    archive = subprocess.run(["git", "-C", CHECKOUT, "archive", commit], capture_output=True)
    if archive.returncode != 0:
        sys.exit(
            f"Commit {commit} cannot be read; if this clone is shallow, run `git fetch --unshallow`.\n"
            + archive.stderr.decode().strip()
        )
    print(f"Building {commit}, which is done only once", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["tar", "-x", "-C", scratch], input=archive.stdout, check=True)
        build = ["swift", "build", "-c", "release", "--static-swift-stdlib", "--product", "kuchi"]
        subprocess.run(build, cwd=scratch, check=True)
        binary.parent.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that an interrupted copy is never taken for the release.
        Path(shutil.copy(Path(scratch) / ".build/release/kuchi", binary.with_suffix(".part"))).rename(binary)
    return binary


def altered_files(root: Path, saved: Snapshot, prefixes: list[str]) -> Iterator[str]:
    """Only contents count, since kuchi may make its own folder more private."""
    for path, (_, content) in saved.items():
        name = str(path.relative_to(root))
        is_watched = content is not None and name.startswith(tuple(prefixes))
        # An import's text files go to the backups, once its notes are in a store.
        places = [path, *root.glob(f"home/backups/{glob.escape(path.parent.name)} as text*/{glob.escape(path.name)}")]
        if is_watched and not any(place.is_file() and place.read_bytes() == content for place in places):
            yield f"{name} was changed or removed"


def lost_events(expected: set[str], found: set[str]) -> Iterator[str]:
    return (f"this event is lost or changed: {line}" for line in sorted(expected - found))


def compare(old: User, new: User, saved: Snapshot, script: Script, has_index: bool) -> Iterator[str]:
    def play(user: User) -> Transcript:
        restore(user.root, saved)
        if not has_index:
            user.lose_index()
        script(transcript := Transcript(user))
        return transcript

    restore(old.root, saved)
    events = old.events()
    before = play(old)
    assert not before.surprises, f"the script does not fit the release: {before.surprises}"
    after = play(new)
    yield from after.surprises
    yield from differences(before.entries, after.entries)
    # What `write` leaves in the user's own decks is part of its transcript.
    kept = [] if script is write else ["files/", "home/decks/", "home/backups/"]
    # The first change takes the list of decks out of the settings file.
    kept += ["home/config"] if script is read else []
    yield from altered_files(new.root, saved, ["downloads/", "shared/", "laptop/", *kept])
    if script is not write:
        strays = (path for path in (new.root / "files").rglob("*") if path not in saved)
        yield from (f"{path.relative_to(new.root)} was left among the user's files" for path in strays)
    found = new.events()
    yield from lost_events(events, found)
    if script is read:
        yield from (f"reading added an event: {line}" for line in sorted(found - events))


def exchange(old: User, new: User, saved: Snapshot) -> Iterator[str]:
    """One machine is upgraded and the other is not, and each answers cards."""
    restore(old.root, saved)
    laptop, shared = old.on("laptop"), old.root / "shared"
    for sender, receiver, deck in [(new, laptop, "Spanish words"), (laptop, new, "World capitals")]:
        known = sender.events()
        sender.study("34u1s", deck)
        sender.run("reset", "Hiragana")
        sent = sender.events()
        kinds = {json.loads(line)["kind"] for line in sent - known}
        if not kinds >= {"review", "undo", "aside"}:
            yield f"a session on {sender.library} recorded only {sorted(kinds)}"
        for user in [sender, receiver]:
            result = user.attempt("sync", shared)
            if result.returncode != 0 or result.stderr:
                yield f"`sync` on {user.library} exits with {result.returncode}: {result.stderr.strip()}"
        yield from lost_events(sent, receiver.events())
        yield from differences(laptop.cards(deck), new.cards(deck), f"`cards {deck}`")
    yield from altered_files(old.root, saved, ["shared/"])
    history = json.loads(laptop.run("history", "--json"))
    for newcomer in [old.on("old-newcomer"), new.on("new-newcomer")]:
        newcomer.run("sync", shared)
        yield from lost_events(laptop.events(), newcomer.events())
        yield from differences(history, json.loads(newcomer.run("history", "--json")), f"{newcomer.library}'s history")


def reread(old: User, new: User, commit: str, has_index: bool) -> Iterator[str]:
    """Cards that today's binary reads better have other ids, and must have the same schedules."""
    folder = old.root / f"reread-{has_index}"
    folder.mkdir()
    for name, text in READ_BETTER[commit].items():
        (folder / name).write_text(text)
    old, new = old.on(folder.name + "-home"), new.on(folder.name + "-home")
    old.study("3423423"[: len(old.cards(folder))], folder)
    before = old.cards(folder)
    if not has_index:
        old.lose_index()
    after = new.cards(folder)
    if any(card["reviews"] != 1 for card in before) or {card["id"] for card in before} & {card["id"] for card in after}:
        yield "the cards were not all studied, or are not all read differently"
    schedules = (
        [[card[key] for key in ("reviews", "due", "stability")] for card in cards] for cards in (before, after)
    )
    yield from differences(*schedules, "schedules")


def passes(title: str, check: Iterator[str]) -> bool:
    faults: list[str] = []
    try:
        faults.extend(check)
    except (AssertionError, TimeoutError, subprocess.TimeoutExpired) as error:
        faults.append(f"stopped: {error}")
    print(f"  {title}: {'FAILED' if faults else 'ok'}", flush=True)
    for fault in faults[:MOST_SHOWN]:
        print(f"    {fault}")
    if len(faults) > MOST_SHOWN:
        print(f"    and {len(faults) - MOST_SHOWN} more")
    return not faults


def check_release(kuchi: Path, commit: str) -> bool:
    binary = released_binary(commit)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve() / "user"
        old, new = User(binary, root), User(kuchi, root)
        live_in(old)
        saved = snapshot(root)
        check_lived_in(old)
        print(f"A library made by {commit}: {len(old.cards())} cards, {len(old.events())} events", flush=True)
        results = [
            passes(f"{title}, {index}", compare(old, new, saved, script, has_index))
            for title, script in [("reading", read), ("writing and errors", write), ("restoring a backup", recover)]
            for index, has_index in [("with the old index", True), ("without an index", False)]
            # A backup lacks the links of later edits, which are made again only when the files are indexed afresh.
            if not (has_index and script is recover)
        ]
        results.append(passes("syncing both ways", exchange(old, new, saved)))
        for index, has_index in [("with the old index", True), ("without an index", False)]:
            results.append(passes(f"cards that are read better, {index}", reread(old, new, commit, has_index)))
        if commit != "e18f07f":
            results.append(passes("a link and an import, with edits and undo", linked_differences(old, new)))
        return all(results)


def main(*arguments: str) -> None:
    if len(arguments) < 2:
        sys.exit(__doc__)
    kuchi, *commits = arguments
    adopt_background()
    if not all([check_release(Path(kuchi).resolve(), commit) for commit in commits]):
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
