"""What indexing a dictionary, a look-up and a novel's first card cost, with Debian's dictionaries.

The novels are generated. $TEXTS may name real ones too, with spaces between.
"""

import itertools
import os
import random
import re
import zipfile
from pathlib import Path
from statistics import median

from measure import launch, measure, report, timed
from session import Session, response, run

EDICT: Path = Path("/usr/share/edict/edict")
DING: Path = Path("/usr/share/trans/de-en")
FIRST_WORD: str = "known or on cards"
NOVEL_WORDS: int = 50_000
MB: int = 1 << 20


def headwords(language: str) -> list[str]:
    """Those of 30,000 lines from all through the dictionary, which is several times a real novel's vocabulary."""
    path, encoding, pattern = (EDICT, "euc_jp", r"\S+") if language == "ja" else (DING, "utf-8", r"\w+")
    with path.open(encoding=encoding, errors="ignore") as lines:
        found = [word.group() for line in itertools.islice(lines, 9, None, 7) if (word := re.match(pattern, line))]
    random.Random(1).shuffle(found)
    return found[:30_000]


def write_novel(path: Path, language: str, count: int) -> Path:
    """Words by Zipf's law, every second one a particle, in sentences of twelve."""
    rng, words = random.Random(count), headwords(language)
    particles, space, stop = (
        ("は が を に の と で", "", "。") if language == "ja" else ("der die und in zu mit ein", " ", ".")
    )
    drawn = rng.choices(words, [1 / rank for rank in range(1, len(words) + 1)], k=count // 2)
    with path.open("w") as file:
        for start in range(0, len(drawn), 6):
            pairs = (word + space + rng.choice(particles.split()) for word in drawn[start : start + 6])
            file.write(space.join(pairs) + stop + "\n")
    return path


def look_up(kuchi: str, home: Path, words: list[str], language: str) -> None:
    def cost(*arguments: str) -> float:
        return timed([kuchi, *arguments], home)[0] * 1000

    pairs = [(cost("lookup", word, "--language", language, "--json"), cost("config", "name")) for word in words]
    report("kuchi lookup, a whole process", median(whole for whole, _ in pairs), "ms")
    report("the same, less a launch", median(whole - bare for whole, bare in pairs), "ms", 5)
    session = Session(kuchi, home, "Hiragana")
    session.until("Remembered 0/")
    response(session, b"a")
    times = [response(session, b"\x15\x1b[200~" + word.encode() + b"\x1b[201~") for word in words]
    session.close()
    report("a word in the editor, to its senses", median(times), "ms")


def bench_mining(kuchi: str, scratch: Path) -> None:
    home = scratch / "home"
    for language, name, limit in [("ja", "edict", 5), ("de", "trans-de-en", None)]:
        print(f"Mining with {name}", flush=True)
        seconds, megabytes, _ = timed([kuchi, "lookup", "x", "--language", language, "--json"], home)
        report("indexing", seconds, "s", limit)
        report("peak memory", megabytes, "MB")
        run(kuchi, home, "config", "--deck", "Hiragana", "language", language)
        look_up(kuchi, home, headwords(language)[:41], language)
        first, tenfold = (
            launch(kuchi, lambda: home, "mine", text, marker=FIRST_WORD, runs=5)
            for text in [write_novel(scratch / f"{n}.txt", language, n * NOVEL_WORDS) for n in (1, 10)]
        )
        report("first card of 50,000 words", first, "ms", 1000)
        report("ten times the words", tenfold / first, "x", 10)
    for text in os.environ.get("TEXTS", "").split():
        report(
            f"first card of {Path(text).name}",
            launch(kuchi, lambda: home, "mine", text, marker=FIRST_WORD, runs=5),
            "ms",
        )
    check_limits(kuchi, scratch)


def check_limits(kuchi: str, scratch: Path) -> None:
    print("Just past the limits of a text, a book and a bank", flush=True)
    (scratch / "long.txt").write_text("Das ist ein Haus.\n" * (2 * MB))
    for name, first, page, size in [
        ("long.epub", "META-INF/container.xml", "a.xhtml", 33),
        ("long.zip", "index.json", "term_bank_1.json", 65),
    ]:
        with zipfile.ZipFile(scratch / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(first, "{}")
            archive.writestr(page, " " * (size * MB))
    for command, name, figure in [
        ("mine", "long.txt", "32 MB"),
        ("mine", "long.epub", "32 MB"),
        ("import", "long.zip", "64 MB"),
    ]:
        cost = measure(kuchi, scratch, command, name)
        assert cost.status == 1 and name in cost.said and figure in cost.said, cost.said
        report(f"{name} is refused in", cost.seconds, "s", 10)
