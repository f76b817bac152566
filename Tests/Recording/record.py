"""Film the real program in real terminals, for the README.

usage: record.py KUCHI FOLDER    writes FOLDER/gallery.png and FOLDER/demo.gif
"""

import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from check_pixels import Shots, study
from desktop import Window
from hand import Hand, strokes_of
from samples import write_samples

FRAME_SECONDS: float = 0.06
GALLERY: list[str] = ["kitty-drag", "kitty-formula", "sixel-occlusion", "xterm-tmux-kanji"]


def swipe(window: Window) -> None:
    for column, row, is_revealed in [(24, 12, True), (58, 11, True), (33, 11, False)]:
        window.move(40, 11)
        time.sleep(0.6)
        if is_revealed:
            window.tool("click", 1)
            time.sleep(1.1)
        window.tool("mousedown", 1)
        window.move(column, row, seconds=0.5)
        time.sleep(0.4)
        window.tool("mouseup", 1)
    time.sleep(1)


def write(window: Window, kuchi: str) -> None:
    """A kana, and a kanji with one stroke backwards."""
    hand, strokes = Hand(window, kuchi, pace=0.016), strokes_of("学", kuchi)
    time.sleep(0.8)
    hand.write("あ")
    time.sleep(1.2)
    window.press("Return")
    for stroke in [*strokes[:7], strokes[7][::-1]]:
        hand.draw(stroke)
    time.sleep(1.2)
    hand.draw(strokes[7])
    time.sleep(2)


def shoot(window: Window, perform: Callable[[Window], None], name: Path) -> list[str]:
    """Returns gifsicle's arguments for the frames."""
    frames: list[str] = []
    actor = threading.Thread(target=perform, args=(window,))
    actor.start()
    while actor.is_alive():
        start, frame = time.monotonic(), Path(f"{name}-{len(frames)}.miff")
        window.capture(frame)
        time.sleep(max(0, start + FRAME_SECONDS - time.monotonic()))
        frames += ["--delay", str(round((time.monotonic() - start) * 100)), str(frame.with_suffix(".gif"))]
    return frames


def film(kuchi: str, scratch: Path, path: Path) -> None:
    """In sixel, since kitty draws too slowly without a graphics card."""
    with Window("sixel", [kuchi, "Japanese phrases"], scratch / "film") as window:
        frames = shoot(window, swipe, scratch / "swiping")
    (deck := scratch / "Writing.tsv").write_text(
        "question\tpronunciation\tanswer\nあ\t\ta\n学\tがく\tstudy\n山\tやま\tmountain\n"
    )
    subprocess.run([kuchi, "config", "ask", "written"], env={"KUCHI_HOME": str(scratch / "film")}, check=True)
    with Window("sixel", [kuchi, str(deck)], scratch / "film") as window:
        frames += shoot(window, lambda window: write(window, kuchi), scratch / "writing")
    # One at a time: ImageMagick's default limits do not let it hold a whole film.
    for frame in scratch.glob("*.miff"):
        subprocess.run(["convert", frame, "+repage", "+dither", frame.with_suffix(".gif")], check=True)
    options = ["--no-warnings", "--loopcount", "--optimize=2", "--colors=128", "--output", path]
    subprocess.run(["gifsicle", *options, *frames], check=True)


def main(kuchi: str, folder: str) -> None:
    kuchi = str(Path(kuchi).resolve())
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        deck = write_samples(scratch)
        for kind in ["kitty", "sixel", "xterm-tmux"]:
            with Window(kind, [kuchi, str(deck)], scratch / kind) as window:
                study(Shots(window, scratch, kind))
        layout = ["-tile", "2x", "-geometry", "+6+6", "-background", "none", "-depth", "8"]
        shots = [scratch / f"{shot}.png" for shot in GALLERY]
        subprocess.run(["montage", *shots, *layout, f"{folder}/gallery.png"], check=True)
        film(kuchi, scratch, Path(folder) / "demo.gif")


if __name__ == "__main__":
    main(*sys.argv[1:])
