"""Compare what kuchi shows for each card of some Anki packages with what Anki's engine renders.

usage: check_cards.py KUCHI PACKAGE... [--show]

A card is faulty if kuchi leaves it out, shows raw markup on it, or has words on its front that Anki's front lacks,
which is how an answer would be given away. A cloze's blank must stay a blank. Words of Anki's back that are nowhere on
kuchi's card are counted too, but are no fault: a template's buttons and hidden parts are meant to go.
"""

import html
import json
import re
import sys
import tempfile
import unicodedata
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageRequest
from anki.errors import TemplateError
from session import run

TARGET: float = 0.99
RAW: re.Pattern[str] = re.compile(
    r"\\[a-zA-Z]{2,}|\\[()\[\]]|\[/?(latex|\$\$?)\]|\[sound:|\[/?anki:|\{\{(c\d+::|[#/^])|image-occlusion:"
    r"|</(div|span|b|i|p|a|td|li)>|<(br|img)\b|&(nbsp|amp|lt|gt|quot);|[\U00100000-\U0010ffff]"
)


def text_of(page: str) -> str:
    page = re.sub(r"<(script|style)\b.*?</\1>|<!--.*?-->|\[anki:play:.*?\]", " ", page, flags=re.S | re.I)
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def words(text: str) -> set[str]:
    return {letters(word) for word in re.findall(r"(?<!\\)\b[^\W\d_]{4,}", text)}


def fault(ours: dict | None, front: str, back: str) -> str | None:
    if ours is None:
        return "left out"
    shown = " ".join([ours["question"], ours["answer"], *(extra["text"] for extra in ours["extras"])])
    # A card about HTML or regular expressions shows such things in Anki too, outside any formula.
    prose = re.sub(r"\\\(.*?\\\)|\\\[.*?\\\]", "", front + back, flags=re.S)
    if raw := [found[0] for found in RAW.finditer(shown) if found[0] not in prose]:
        return f"raw markup {raw[0]}"
    if "[...]" in front and "[...]" not in ours["question"]:
        return "no blank"
    leaked = [word for word in words(ours["question"]) if word not in letters(front) and word in letters(back)]
    return f"gives away '{leaked[0]}'" if leaked else None


def rendered(package: Path, scratch: Path, ids: set[str]) -> dict[str, tuple[str, str]]:
    """Each card's front and back as text, by kuchi's id. LaTeX that Anki would make a picture of is marked as maths."""
    collection = Collection(str(scratch / "collection.anki2"))
    collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(package.resolve())))
    cards = {}
    for card in map(collection.get_card, collection.find_cards("")):
        try:
            sides = collection._backend.render_existing_card(card_id=card.id, browser=False, partial_render=False)
        except TemplateError:
            continue
        pages = ("".join(node.text for node in nodes) for nodes in (sides.question_nodes, sides.answer_nodes))
        front, back = (
            re.sub(
                r"\[sound:.*?\]|\[/?anki:tts.*?\]",
                " ",
                re.sub(r"\[(latex|\$\$?)\](.*?)\[/\1\]", r"\\(\2\\)", text, flags=re.S),
            )
            for text in map(text_of, pages)
        )
        twin = f"{card.note().guid}#{card.nid}:{card.ord}"
        cards[twin if twin in ids else f"{card.note().guid}:{card.ord}"] = (front, back)
    collection.close()
    return cards


def check(kuchi: str, package: Path, show: bool) -> tuple[int, int]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch) / "home"
        ours = {card["id"]: card for card in json.loads(run(kuchi, home, "cards", package.resolve(), "--json"))}
        theirs = rendered(package, Path(scratch), set(ours))
    faults = {key: found for key, sides in theirs.items() if (found := fault(ours.get(key), *sides))}
    total = kept = 0
    for key, card in ours.items():
        wanted = words(re.sub(r"\\\(.*?\\\)|\\\[.*?\\\]", "", theirs.get(key, ("", ""))[1], flags=re.S))
        shown = letters(json.dumps(card, ensure_ascii=False))
        total, kept = total + len(wanted), kept + sum(word in shown for word in wanted)
    print(f"{package.name}: {len(faults)} of {len(theirs)} cards faulty; {kept / max(total, 1):.0%} of the words kept")
    for key, found in list(faults.items())[: 5 if show else 0]:
        print(f"    {found}: {' '.join(theirs[key][0].split())[:90]}")
    return len(faults), len(theirs)


def main(kuchi: str, *arguments: str) -> int:
    packages = [Path(argument) for argument in arguments if argument != "--show"]
    if not packages:
        sys.exit(__doc__)
    faulty, total = map(sum, zip(*(check(kuchi, path, "--show" in arguments) for path in packages), strict=True))
    print(f"{total - faulty} of {total} cards are right")
    return 0 if total - faulty >= TARGET * total else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
