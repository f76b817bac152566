"""A user's libraries and files in one folder, which any binary can be run in and which can be put back as it was."""

import json
import shutil
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from session import Session, environment, finish_background

DAY: int = 86400
ALTERNATE_SCREEN: str = "\x1b[?1049h"
STARTED: int = int(time.time())

# Each path's mode, and its bytes unless it is a folder.
Snapshot = dict[Path, tuple[int, bytes | None]]


def snapshot(root: Path) -> Snapshot:
    paths = sorted(root.rglob("*"))
    return {path: (path.stat().st_mode, None if path.is_dir() else path.read_bytes()) for path in paths}


def restore(root: Path, saved: Snapshot) -> None:
    """Files that are as they were keep their inodes and times, so that the index still takes them to be current."""
    present = snapshot(root)
    for path in reversed(present):
        if path not in saved:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    for path, (mode, content) in saved.items():
        if present.get(path) != (mode, content):
            path.mkdir(exist_ok=True) if content is None else path.write_bytes(content)
            path.chmod(mode & 0o7777)


@dataclass(frozen=True)
class User:
    """One binary, with one of the libraries under `root`, on one day."""

    kuchi: Path
    root: Path
    library: str = "home"
    days_ago: int = 0

    @property
    def home(self) -> Path:
        return self.root / self.library

    def on(self, library: str) -> Self:
        return replace(self, library=library)

    def earlier(self, days: int) -> Self:
        return replace(self, days_ago=days)

    def zone(self) -> str:
        """A zone file in which the check began at noon, `days_ago`.

        kuchi's days are local ones, so this moves its calendar with no fake clock, and no day turns during a check.
        """
        offset = DAY // 2 - STARTED % DAY - self.days_ago * DAY
        path = self.root.parent / f"zone{self.days_ago}"
        path.write_bytes(b"TZif" + bytes(16) + struct.pack(">6llBB4s", 0, 0, 0, 0, 1, 4, offset, 0, 0, b"LMT"))
        return str(path)

    def attempt(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [self.kuchi, *map(str, arguments)],
            cwd=self.root,
            env=environment(self.home, TZ=self.zone()),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=120,
        )
        finish_background()
        return result

    def run(self, *arguments: object) -> str:
        result = self.attempt(*arguments)
        assert result.returncode == 0, f"{self.kuchi} {arguments} exits with {result.returncode}: {result.stderr}"
        return result.stdout

    def study(self, keys: Iterable[str], *arguments: object) -> None:
        """Types the keys in a session, and quits. A path among the arguments must be absolute."""
        session = Session(str(self.kuchi), self.home, "study", *arguments, TZ=self.zone())
        session.until(ALTERNATE_SCREEN)
        session.drain(0.1)
        for key in [*keys, "q"]:
            session.send(key.encode())
            session.drain(0.01, first=2)
        status = session.wait()
        finish_background()
        assert status == 0, f"{self.kuchi} study {arguments} exits with {status}"

    def lose_index(self) -> None:
        for file in self.home.glob("index.sqlite*"):
            file.unlink()

    def events(self) -> set[str]:
        """The whole history as the lines of a sync file, which do not depend on how a release stores it."""
        with tempfile.TemporaryDirectory() as folder:
            self.run("sync", folder)
            return {line for file in Path(folder).glob("*.jsonl") for line in file.read_text().split("\n") if line}

    def cards(self, *arguments: object) -> list[dict[str, object]]:
        return json.loads(self.run("cards", *arguments, "--json"))
