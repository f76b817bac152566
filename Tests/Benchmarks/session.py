"""The release binary on a pty, and what /proc says about it."""

import contextlib
import ctypes
import fcntl
import os
import select
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path


def environment(home: Path, **extra: str) -> dict[str, str]:
    base = {"PATH": os.environ["PATH"], "TERM": "xterm-256color", "LANG": "C.UTF-8", "TZ": "UTC"}
    return {**base, "KUCHI_HOME": str(home), **extra}


def run(kuchi: str, home: Path, *arguments: object) -> str:
    return subprocess.run(
        [kuchi, *map(str, arguments)], env=environment(home), check=True, capture_output=True, text=True
    ).stdout


def adopt_background() -> None:
    """Makes whatever kuchi leaves running a child of this process, for `finish_background`."""
    set_child_subreaper = 36
    ctypes.CDLL(None).prctl(set_child_subreaper, 1, 0, 0, 0)


def finish_background() -> int:
    """Waits for every child, so no session may be open. Returns how many there were."""
    count = 0
    with contextlib.suppress(ChildProcessError):
        while os.wait():
            count += 1
    return count


def mouse(code: int, column: int, row: int, final: str = "M") -> bytes:
    return f"\x1b[<{code};{column + 1};{row + 1}{final}".encode()


class Session:
    def __init__(
        self,
        kuchi: str,
        home: Path,
        *arguments: object,
        size: tuple[int, int] = (80, 24),
        cell: tuple[int, int] = (0, 0),
        **env: str,
    ) -> None:
        self.cell = cell
        self.master, slave = os.openpty()
        self.resize(*size)
        actions = [
            (os.POSIX_SPAWN_OPEN, 0, os.ttyname(slave), os.O_RDWR, 0),
            (os.POSIX_SPAWN_DUP2, 0, 1),
            (os.POSIX_SPAWN_DUP2, 0, 2),
        ]
        self.started = time.perf_counter()
        self.pid = os.posix_spawn(
            kuchi, [kuchi, *map(str, arguments)], environment(home, **env), file_actions=actions, setsid=True
        )
        self.slave = slave

    def resize(self, columns: int, rows: int) -> None:
        fcntl.ioctl(
            self.master,
            termios.TIOCSWINSZ,
            struct.pack("HHHH", rows, columns, columns * self.cell[0], rows * self.cell[1]),
        )

    def send(self, data: bytes) -> float:
        start = time.perf_counter()
        os.write(self.master, data)
        return start

    def read(self) -> bytes:
        return os.read(self.master, 65536)

    def until(self, marker: str, timeout: float = 60) -> float:
        """The time at which the marker had been written."""
        seen = b""
        while marker.encode() not in seen:
            if not select.select([self.master], [], [], timeout)[0]:
                raise TimeoutError(f"{marker!r} never came; the output ended with {seen[-400:]!r}")
            seen += self.read()
        return time.perf_counter()

    def drain(self, quiet: float, first: float | None = None) -> tuple[float, int]:
        """Reads until there is silence. Returns the time of the last byte, and how many bytes there were."""
        last, count, wait = time.perf_counter(), 0, first or quiet
        while select.select([self.master], [], [], wait)[0]:
            count += len(self.read())
            last, wait = time.perf_counter(), quiet
        return last, count

    def cpu_seconds(self) -> float:
        return int(Path(f"/proc/{self.pid}/schedstat").read_text().split()[0]) / 1e9

    def status(self, field: str) -> int:
        """A process that has just ended has no memory to report."""
        lines = Path(f"/proc/{self.pid}/status").read_text().splitlines()
        return next((int(line.split()[1]) for line in lines if line.startswith(field + ":")), 0)

    def megabytes(self, field: str = "VmHWM") -> float:
        return self.status(field) / 1024

    def close(self) -> int:
        os.kill(self.pid, signal.SIGTERM)
        return self.wait()

    def wait(self, timeout: float = 60) -> int:
        """The exit status. A process that outstays the timeout is killed."""
        deadline = time.perf_counter() + timeout
        while not (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            if time.perf_counter() > deadline:
                os.kill(self.pid, signal.SIGKILL)
            self.drain(0.002)
        os.close(self.master)
        os.close(self.slave)
        return os.waitstatus_to_exitcode(ended[1])


class FrameSession(Session):
    """Its `read` notes when each frame that has new pixels ends, with its bytes."""

    frames: list[tuple[float, bytes]]

    def next_frame(self) -> tuple[float, bytes]:
        while not self.frames:
            assert select.select([self.master], [], [], 10)[0], "no image came"
            self.read()
        return self.frames.pop(0)

    def settle(self, quiet: float = 0.3) -> None:
        self.drain(quiet)
        self.frames.clear()


def response(session: Session, keys: bytes, quiet: float = 0.03) -> float:
    """Milliseconds from input to the last byte of the frame that shows its result."""
    start = session.send(keys)
    last, count = session.drain(quiet, first=30)
    assert count > 0, keys
    return (last - start) * 1000
