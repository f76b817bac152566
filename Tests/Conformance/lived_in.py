"""Have a binary make the library of someone who has used most of kuchi for a month."""

import json
import shutil
import struct
import zlib
from pathlib import Path

from world import User

FIXTURES: Path = Path(__file__).resolve().parents[1] / "Fixtures"
RIGHT: str = "\x1b[C"
PACKAGES: list[str] = ["modern.apkg", "legacy.apkg", "genanki.apkg"]
KINDS: set[str] = {"review", "practice", "undo", "aside", "restore", "reset", "link", "due", "anki", "parameters"}

CONFIG: str = """\
# Written by hand, and kuchi must keep these remarks.
name = Ada
motion = reduced
round_size = 30  # a bus ride

; The day turns late.
rollover_hour = 5

[Hiragana]
# Slowly.
new_per_day = 6
"""

TEXTS: dict[str, str] = {
    "files/spanish.tsv": (
        "word\tmeaning\ttags\nperro\tdog\tanimal\ngato\tcat\tanimal::pet\nla bibloteca\tthe library\tplace\n"
        "el restorante\tthe restaurant\tplace\nniño\tchild\t\ncafe\u0301\tcoffee\tfood\npan\tbread\tfood\n"
        "agua\twater\tfood\n"
    ),
    "files/japanese.csv": (
        'word,reading,meaning\r\n猫,ねこ,cat\r\n犬,いぬ,dog\r\n水,みず,"water, cold"\r\n本,ほん,"a ""book"""\r\n'
        '山,やま,"mountain\r\nhill"\r\n猫,ねこ,cat\r\n川,かわ,<b>river</b>\r\n'
    ),
    "files/physics.md": (
        "# Physics\n\nQ: What is the unit of **force**?\nA: The newton\nTags: units\n\n"
        "Q: What is $E$ at rest?\nA: $mc^2$\nHint: Einstein\n\nC: [Light] is faster than [sound].\n\n"
        "T: Inertia\nD: Resistance to a change of motion\n"
    ),
    "files/capitals.json": json.dumps(
        [{"question": "Peru", "answer": "Lima"}, {"question": "Norway", "answer": "Oslo", "tags": ["europe"]}], indent=1
    ),
    "files/french.txt": "- chien - dog\n- chat - cat\n- oiseau - bird\n- cheval - horse\n",
    "files/untidy.tsv": "question\tanswer\nuno\tone\ndos\t\ntres\tthree\ncuatro\tfour\n",
    "files/course/week 1.tsv": "question\tanswer\nrot\tred\nblau\tblue\ngrün\tgreen\n",
    "files/course/grammar/cases.md": "mit::dative\n\nohne:::accusative\n\nThe ==genitive== follows wegen.\n",
    "files/course/ids.csv": "guid,front,back\nk1,eins,one\nk2,zwei,two\n",
    "files/dropped.tsv": "question\tanswer\nalpha\tfirst\nbeta\tsecond\n",
    "files/vanished.tsv": "question\tanswer\nhere\tgone\nnow\tthen\n",
    "downloads/flags.md": "Q: Whose flag? ![](img/flag.png)\nA: Libya, until 2011\n\nQ: A flag's pole\nA: The staff\n",
    "downloads/birds.csv": "question,answer\nPica pica,magpie\nCorvus corax,raven\n",
}


def green_pixel() -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header, pixels = struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0), zlib.compress(bytes([0, 0, 149, 48]))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + pixels) + chunk(b"IEND")


def edit(path: Path, before: str, after: str) -> None:
    content = path.read_bytes()
    assert before.encode() in content, f"{path} lacks {before!r}"
    path.write_bytes(content.replace(before.encode(), after.encode()))


def write_files(root: Path) -> None:
    contents = {name: text.encode() for name, text in TEXTS.items()}
    contents["files/latin.txt"] = "1;summer;été\n2;forest;forêt\n3;boy;garçon\n".encode("cp1252")
    contents["downloads/img/flag.png"] = green_pixel()
    contents["home/config"] = CONFIG.encode()
    for name, content in contents.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    for name in [*PACKAGES, "collection.colpkg"]:
        shutil.copyfile(FIXTURES / name, root / "downloads" / name)
    (root / "exports").mkdir()


def move_in(user: User) -> None:
    files = user.root / "files"
    user.run("import", *(f"downloads/{name}" for name in [*PACKAGES, "flags.md"]))
    user.run("add", "My cards", "ephemeral", "short-lived")
    user.run("add", "My cards", "雨", "rain", "--pronunciation", "あめ")
    user.run("add", "Trip::Rail", 'A "return", please', "Ida y vuelta,\npor favor")
    user.study("33134233", files / "spanish.tsv")
    user.study("3313", files / "japanese.csv")
    user.study("3413", files / "physics.md")
    user.study("31", files / "capitals.json")
    user.study("333", files / "french.txt")
    user.study("3", files / "untidy.tsv")
    user.study("331343", files / "course")
    user.study("33", files / "dropped.tsv")
    user.study("3", files / "vanished.tsv")
    options = ["--encoding", "WINDOWS-1252", "--separator", "semicolon", "--no-header"]
    user.study("34", files / "latin.txt", *options, "--question", "3", "--answer", "2")
    user.run("config", "retention", "0.88")
    user.run("config", "--deck", "spanish", "retention", "0.95")
    user.run("config", "--deck", "japanese", "pronunciation", "front")
    user.run("config", "--deck", "course", "new_per_day", "2")


def keep_studying(user: User) -> None:
    user.earlier(27).study("3133u23", "spanish")
    user.earlier(27).study("33133", "Hiragana")
    user.earlier(26).study("31", "flags")
    user.earlier(26).study("34", "My cards")
    user.earlier(20).study("s33", "japanese")
    user.earlier(20).study("3133", "physics", "--cram")
    user.earlier(19).study("3312", "Science")
    user.earlier(12).run("reset", "french")
    user.earlier(12).study("4", "french")
    user.earlier(12).run("config", "--deck", "capitals", "direction", "answer")
    user.earlier(11).study("33", "capitals")
    # Two tabs along are the decks; in the open one's cards, `s` sets the first aside and then restores it.
    user.earlier(11).study(["\t", "\t", RIGHT, "s", "s"], "spanish")
    edit(user.root / "files/spanish.tsv", "bibloteca", "biblioteca")
    user.earlier(5).study("323", "spanish")
    user.earlier(5).run("remove", "dropped")
    (user.root / "files/vanished.tsv").unlink()
    user.earlier(2).run("optimize")


def share(user: User) -> None:
    laptop, shared = user.on("laptop"), user.root / "shared"
    user.earlier(2).run("config", "sync_folder", shared)
    user.earlier(2).run("sync")
    laptop.earlier(2).run("sync", shared)
    laptop.earlier(2).study("331", user.root / "files/japanese.csv")
    laptop.earlier(2).study("34", "Katakana")
    laptop.earlier(2).run("sync", shared)
    # The releases count a built-in deck once it has been opened, and today's binary once it has answers.
    user.earlier(1).study("", "Katakana")
    user.earlier(1).study("313", "Hiragana")
    user.study("33", "Japanese phrases")


def live_in(user: User) -> None:
    write_files(user.root)
    move_in(user.earlier(30))
    keep_studying(user)
    share(user)


def check_lived_in(user: User) -> None:
    """A key that did nothing would otherwise only make the comparison emptier."""
    events = [json.loads(line) for line in user.events()]
    assert (kinds := {event["kind"] for event in events}) >= KINDS, f"the history has no {KINDS - kinds}"
    days = {event["day"] for event in events if event["kind"] == "review" and event["nonce"]}
    assert len(days) >= 10, f"answers were given on only {len(days)} days"
    assert any(event["card"].endswith("/r") for event in events), "nothing was studied answer-first"
    assert user.cards("spanish", "--search", "biblioteca")[0]["reviews"], "the edited card lost its history"
    assert user.cards("Katakana")[0]["reviews"], "the laptop's answers did not arrive"
    assert len(list(user.home.glob("backups/*.sqlite"))) > 1, "there are no backups"
    assert list(user.home.glob("decks/**/*.png")), "no picture was imported"
