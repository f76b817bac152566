"""Film the real program in a real xterm, for the README.

usage: record.py KUCHI FOLDER    writes FOLDER/screenshot.png and FOLDER/demo.gif
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

FRAME_SECONDS: float = 0.06
FONTS: list[str] = ["-fa", "DejaVu Sans Mono", "-fd", "Noto Sans Mono CJK JP", "-fs", "15"]


class Xterm:
    """An xterm on a display of its own, driven by xdotool."""

    def __init__(
        self, command: list[str], env: dict[str, str], size: str = "80x24", background: str = "#1e2028"
    ) -> None:
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-dpi", "96", "-screen", "0", "2000x1400x24"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        self.env = {**os.environ, "DISPLAY": ":" + self.server.stdout.readline().strip(), "LANG": "C.UTF-8"}
        colors = ["-bg", background, "-fg", "black" if background == "white" else "#e8e8ec"]
        options = ["-u8", "-tn", "xterm-256color", "-b", "0", "-bw", "0", "-geometry", f"{size}+0+0", *FONTS, *colors]
        # xterm takes COLORTERM out of its own environment, so the variables are set inside it.
        self.terminal = subprocess.Popen(
            ["xterm", *options, "-e", "env", *[f"{k}={v}" for k, v in env.items()], *command],
            env=self.env,
            stderr=subprocess.DEVNULL,
        )
        self.window = self.tool("search", "--sync", "--onlyvisible", "--class", "xterm").split()[0]
        geometry = dict(line.split("=") for line in self.tool("getwindowgeometry", "--shell", self.window).split())
        columns, rows = map(int, size.split("x"))
        self.cell = (int(geometry["WIDTH"]) / columns, int(geometry["HEIGHT"]) / rows)
        self.position = (0.0, 0.0)
        self.move(2, 2)
        time.sleep(1)

    def tool(self, *arguments: object) -> str:
        return subprocess.run(
            ["xdotool", *map(str, arguments)], env=self.env, check=True, capture_output=True, text=True
        ).stdout

    def move(self, column: float, row: float, seconds: float = 0) -> None:
        (x, y), steps = self.position, max(1, int(seconds / 0.02))
        for step in range(1, steps + 1):
            share = step / steps
            self.tool(
                "mousemove",
                int((x + (column - x) * share + 0.5) * self.cell[0]),
                int((y + (row - y) * share + 0.5) * self.cell[1]),
            )
            time.sleep(0.015)
        self.position = (column, row)

    def capture(self, path: Path) -> None:
        subprocess.run(["import", "-silent", "-window", self.window, str(path)], env=self.env, check=True)

    def close(self) -> None:
        for process in (self.terminal, self.server):
            process.terminate()
            process.wait()


def perform(xterm: Xterm, screenshot: Path) -> None:
    for column, row, is_revealed in [(24, 11, True), (58, 10, True), (33, 11, False), (21, 12, False)]:
        xterm.move(40, 11)
        time.sleep(0.6)
        if is_revealed:
            xterm.tool("click", 1)
            time.sleep(1.1)
        xterm.tool("mousedown", 1)
        xterm.move(column, row, seconds=0.5)
        time.sleep(0.4)
        if column == 24:
            xterm.capture(screenshot)
        xterm.tool("mouseup", 1)
    time.sleep(1.2)


def main(kuchi: str, folder: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        xterm = Xterm(
            [str(Path(kuchi).resolve()), "Japanese phrases"], {"KUCHI_HOME": scratch, "COLORTERM": "truecolor"}
        )
        try:
            actor = threading.Thread(target=perform, args=(xterm, Path(folder) / "screenshot.png"))
            actor.start()
            frames: list[str] = []
            while actor.is_alive():
                start, frame = time.monotonic(), Path(scratch) / f"{len(frames)}.miff"
                xterm.capture(frame)
                time.sleep(max(0, start + FRAME_SECONDS - time.monotonic()))
                frames += ["--delay", str(round((time.monotonic() - start) * 100)), str(frame.with_suffix(".gif"))]
        finally:
            xterm.close()
        # One at a time: ImageMagick's default limits do not let it hold a whole film.
        for frame in Path(scratch).glob("*.miff"):
            subprocess.run(["convert", frame, "+repage", "+dither", frame.with_suffix(".gif")], check=True)
        options = ["--no-warnings", "--loopcount", "--optimize=2", "--colors=128", "--output", f"{folder}/demo.gif"]
        subprocess.run(["gifsicle", *options, *frames], check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
