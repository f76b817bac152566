"""Cards in pixels through a real tmux, whose outer terminal is a pty that answers as kitty does."""

import base64
import itertools
import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from measure import report
from session import FrameSession, mouse

COMMAND: re.Pattern[bytes] = re.compile(rb"\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\|\x1b\[(?:>q|5n|c)")
ANSWERS: dict[bytes, bytes] = {
    b"\x1b[>q": b"\x1bP>|kitty(0.41.1)\x1b\\",
    b"\x1b[5n": b"\x1b[0n",
    b"\x1b[c": b"\x1b[?62c",
}


class TmuxSession(FrameSession):
    """Its pane runs kuchi each time that Enter is pressed there."""

    def __init__(self, kuchi: str, home: Path, deck: str) -> None:
        self.tmux, self.pending, self.frames = [shutil.which("tmux"), "-S", f"{home}.tmux"], b"", []
        loop = 'echo ready; while read line; do "$0" "$1"; done'
        arguments = ["-f", "/dev/null", "set", "-g", "status", "off", ";", "new-session", "sh", "-c", loop, kuchi, deck]
        super().__init__(self.tmux[0], home, *self.tmux[1:], *arguments, cell=(13, 26), COLORTERM="truecolor")
        self.until("ready")
        self.drain(0.3)

    def read(self) -> bytes:
        chunk = super().read()
        self.pending += chunk
        end = 0
        for match in COMMAND.finditer(self.pending):
            keys, end = match[1] or b"", match.end()
            self.send(ANSWERS.get(match[0], b""))
            if b"t=s" in keys:
                Path("/dev/shm" + base64.b64decode(match[2]).decode()).unlink()
            if (b"a=T" in keys and b"m=1" not in keys) or keys.startswith(b"m=0"):
                self.frames.append((time.perf_counter(), match[0]))
        self.pending = self.pending[end:][-8192:]
        return chunk

    def ask(self, variable: str) -> str:
        return subprocess.check_output([*self.tmux, "display", "-p", f"#{{{variable}}}"], text=True).strip()

    def close(self) -> int:
        subprocess.run([*self.tmux, "kill-server"], check=True)
        return self.wait()


def family(pid: str) -> list[str]:
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [pid, *(member for child in children for member in family(child))]


def cpu_seconds(pids: list[str]) -> float:
    return sum(int(Path(f"/proc/{pid}/schedstat").read_text().split()[0]) for pid in pids) / 1e9


def bench_tmux(kuchi: str, home: Path) -> None:
    print("Pixels in tmux, launch with Japanese phrases")
    session, times = TmuxSession(kuchi, home, "Japanese phrases"), []
    for _ in range(11):
        start = session.send(b"\r")
        times.append(session.next_frame()[0] - start)
        session.settle()
        session.send(b"q")
        session.settle()
    session.close()
    report("sharp card", median(times) * 1000, "ms", 100)

    print("Pixels in tmux, dragging a card of 494x312")
    session = TmuxSession(kuchi, home, "Spanish words")
    session.send(b"\r")
    session.next_frame()
    session.send(b" ")
    session.settle()
    moves = itertools.cycle(mouse(32, 40 - offset, 12) for offset in [*range(3, 20), *range(20, 3, -1)])
    session.send(mouse(0, 40, 12))
    for _ in range(100):
        session.send(next(moves))
        session.settle(0.02)
    groups = [family(session.ask("pane_pid")), [session.ask("pid")]]
    before = [cpu_seconds(pids) for pids in groups]
    for _ in range(600):
        session.send(next(moves))
        session.next_frame()
    own, server = ((cpu_seconds(pids) - start) / 600 * 1000 for pids, start in zip(groups, before, strict=True))
    report("CPU per frame", own, "ms", 6)
    report("tmux's own CPU per frame", server, "ms")
    session.send(mouse(32, 40, 12) + mouse(0, 40, 12, "m"))
    session.settle(1)
    report("output in 2 s at rest", session.drain(2)[1], "bytes", 0)
    session.close()
