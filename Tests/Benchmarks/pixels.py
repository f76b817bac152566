"""Cards in pixels, on a pty that answers as a terminal with graphics does and takes no time to draw."""

import base64
import itertools
import re
import time
from pathlib import Path
from statistics import median

from measure import report
from multiplexer import bench_tmux
from session import FrameSession, Session, mouse, run

SHARED: re.Pattern[bytes] = re.compile(rb"t=s[^;\x1b]*;([^\x1b]+)\x1b")
IMAGE: re.Pattern[bytes] = re.compile(rb"\x1b_Ga=t,|\x1bP0;1q")
FRAME_END: bytes = b"\x1b[?2026l\x1b[5n"


class PixelSession(FrameSession):
    def __init__(self, kuchi: str, home: Path, deck: object, protocol: str, cell: tuple[int, int] = (13, 26)) -> None:
        self.protocol, self.pending, self.frames = protocol, b"", []
        super().__init__(kuchi, home, deck, cell=cell, COLORTERM="truecolor")

    def read(self) -> bytes:
        chunk = super().read()
        self.pending += chunk
        if b"\x1b[c" in self.pending:
            kitty = b"\x1b_Gi=31;OK\x1b\\\x1b_Gi=32;OK\x1b\\\x1b[?62c"
            self.send(b"\x1b]11;rgb:1e1e/2020/2828\x1b\\" + (kitty if self.protocol == "kitty" else b"\x1b[?62;4c"))
            self.pending = self.pending.partition(b"\x1b[c")[2]
        while FRAME_END in self.pending:
            frame, _, self.pending = self.pending.partition(FRAME_END)
            assert IMAGE.search(frame)
            for name in SHARED.findall(frame):
                Path("/dev/shm" + base64.b64decode(name).decode()).unlink()
            self.frames.append((time.perf_counter(), frame))
            self.send(b"\x1b[0n")
        return chunk

    def processes(self) -> list[Path]:
        children = Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split()
        return [Path(f"/proc/{number}") for number in [self.pid, *children]]

    def total(self, field: str) -> int:
        """Of kuchi and its painter."""
        lines = [line for process in self.processes() for line in (process / "status").read_text().splitlines()]
        return sum(int(line.split()[1]) for line in lines if line.startswith(field + ":"))

    def cpu_seconds(self) -> float:
        return sum(int((process / "schedstat").read_text().split()[0]) for process in self.processes()) / 1e9


def bench_first_card(kuchi: str, home: Path) -> None:
    print("Pixels, launch with Japanese phrases")
    for protocol in ["kitty", "sixel"]:
        times = []
        for _ in range(11):
            session = PixelSession(kuchi, home, "Japanese phrases", protocol)
            times.append((session.until("Remembered 0/") - session.started, session.next_frame()[0] - session.started))
            session.close()
        in_cells, sharp = (median(each) * 1000 for each in zip(*times, strict=True))
        report(f"{protocol}: first card, in cells", in_cells, "ms")
        report(f"{protocol}: sharp card", sharp, "ms", 100)
    times = []
    for _ in range(11):
        session = Session(kuchi, home, "Japanese phrases", TERM="tmux-256color")
        session.until("Remembered 0/")
        times.append(session.until("▐") - session.started)
        session.close()
    report("tmux: large characters", median(times) * 1000, "ms", 100)


def bench_dragging(kuchi: str, home: Path) -> None:
    # The card is 38 cells by 12.
    for protocol, cell, limit in [("kitty", (13, 26), 2.5), ("sixel", (13, 26), 6), ("kitty", (24, 50), 8)]:
        print(f"Pixels, dragging a card of {38 * cell[0]}x{12 * cell[1]} through {protocol}")
        session = PixelSession(kuchi, home, "Spanish words", protocol, cell)
        session.next_frame()
        session.send(b" ")
        session.settle()
        # Within this reach the card is turned anew in every frame.
        sweep = [*range(3, 20), *range(20, 3, -1)]
        moves = itertools.cycle(mouse(32, 40 - offset, 12) for offset in sweep)
        session.send(mouse(0, 40, 12))
        for _ in range(3 * len(sweep)):
            session.send(next(moves))
            session.settle(0.02)
        before, frames = session.cpu_seconds(), []
        for _ in range(600):
            session.send(next(moves))
            frames.append(len(session.next_frame()[1]))
        report("CPU per frame", (session.cpu_seconds() - before) / len(frames) * 1000, "ms", limit)
        report("bytes per frame", median(frames), "")
        session.send(mouse(32, 40, 12) + mouse(0, 40, 12, "m"))
        session.settle(1)
        wakeups = session.total("voluntary_ctxt_switches")
        report("output in 2 s at rest", session.drain(2)[1], "bytes", 0)
        report("wake-ups in 2 s at rest", session.total("voluntary_ctxt_switches") - wakeups, "", 0)
        session.close()


def bench_studying(kuchi: str, scratch: Path) -> None:
    print("Pixels, 1,000 cards with different kanji, through kitty")
    home, deck = scratch / "studying", scratch / "kanji.tsv"
    rows = (f"{chr(0x4E00 + 17 * n)}{chr(0x4E01 + 13 * n)}\tよみ\tmeaning {n}\n" for n in range(1100))
    deck.write_text("word\treading\tmeaning\n" + "".join(rows))
    for setting, value in [("motion", "reduced"), ("round_size", 1100), ("new_per_day", 1100)]:
        run(kuchi, home, "config", setting, value)
    session = PixelSession(kuchi, home, deck, "kitty", (12, 24))
    session.next_frame()
    memory, waits, late = [], [], 0
    for _ in range(1000):
        session.send(b" ")
        session.settle(0.03)
        memory.append(session.total("VmRSS") / 1024)
        # A learner takes far longer than this over a card.
        cpu = 0.0
        while cpu != (cpu := session.cpu_seconds()):
            session.settle(0.01)
        start = session.send(b"3")
        waits.append(session.next_frame()[0] - start)
        session.drain(0.03)
        late += bool(session.frames)
    report("key to the next sharp card", median(waits) * 1000, "ms")
    report("cards that needed a second frame", late, "", 0)
    report("peak memory, painter included", max(memory), "MB", 60)
    report("peak of the last 300 over the first 300", max(memory[-300:]) - max(memory[:300]), "MB", 1)
    session.close()


def bench_pixels(kuchi: str, scratch: Path) -> None:
    bench_first_card(kuchi, scratch / "home")
    bench_dragging(kuchi, scratch / "home")
    bench_tmux(kuchi, scratch / "home")
    bench_studying(kuchi, scratch)
