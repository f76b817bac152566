"""Study in real terminals, and check on screenshots that cards are drawn, and that nothing is left behind.

usage: check_pixels.py KUCHI FOLDER [KIND[:memory|:writing]...]    the screenshots stay in FOLDER, to be looked at
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from desktop import KINDS, Window
from hand import Hand, strokes_of
from samples import write_many, write_samples

Color = tuple[int, int, int]
PLACEHOLDER: str = "\U0010eeee"
MANY: int = 1000
WRITTEN: str = "あいうえお山川日本語学校時間漢"


def is_card(color: Color) -> bool:
    """Red, and not the smoothed edge of orange text, which has far more green than blue."""
    return color[0] > 160 and color[1] < 100 and color[2] < 100 and color[1] - color[2] < 30


def is_white(color: Color) -> bool:
    return min(color) > 235


def is_green(color: Color) -> bool:
    return color[1] > 130 and color[1] - max(color[0], color[2]) > 50


def is_asking_mask(color: Color) -> bool:
    return color[0] > 240 and all(125 < channel < 160 for channel in color[1:])


class Shots:
    def __init__(self, window: Window, folder: Path, kind: str) -> None:
        self.window, self.folder, self.kind, self.faults = window, folder, kind, 0

    def take(self, name: str) -> list[Color]:
        self.window.capture(path := self.folder / f"{self.kind}-{name}.png")
        raw = subprocess.check_output(["convert", path, "-sample", "25%", "-depth", "8", "rgb:-"])
        return list(zip(raw[0::3], raw[1::3], raw[2::3], strict=True))

    def expect(self, name: str, *shares: tuple[Callable[[Color], bool], float, float]) -> list[Color]:
        """Each colour must cover between so much and so much of the window."""
        pixels = self.take(name)
        for test, least, most in shares:
            share = sum(map(test, pixels)) / len(pixels)
            self.check(least <= share <= most, f"{name}: {test.__name__} is {share:.3f}, not {least} to {most}")
        return pixels

    def expect_same(self, name: str, earlier: list[Color]) -> None:
        pairs = zip(self.take(name), earlier, strict=True)
        changed = sum(max(abs(a - b) for a, b in zip(*pair, strict=True)) > 24 for pair in pairs)
        self.check(changed < 30, f"{name}: {changed} pixels are not as they were")

    def check(self, holds: bool, fault: str) -> None:
        if not holds:
            self.faults += 1
            print(f"{self.kind}, {fault}")


def study(shots: Shots) -> None:
    window = shots.window
    window.press("space")
    resting = shots.expect("kanji", (is_card, 0.35, 0.6), (is_white, 0.02, 0.15))
    window.move(40, 11)
    window.tool("mousedown", 1)
    window.move(27, 12, seconds=0.4)
    time.sleep(0.8)
    shots.check(shots.expect("drag", (is_card, 0.35, 0.7)) != resting, "drag: the card has not moved")
    window.move(40, 11, seconds=0.4)
    time.sleep(0.5)
    window.tool("mouseup", 1)
    time.sleep(1.5)
    shots.expect_same("let-go", resting)
    window.press("question")
    shots.expect("dialog", (is_card, 0, 0.2))
    window.press("Escape", "shift+Tab")
    shots.expect("tab", (is_card, 0, 0))
    window.press("Tab", "ctrl+l")
    shots.expect_same("back", resting)
    window.press("ctrl+z")
    shots.expect("suspended", (is_card, 0, 0))
    window.press("Return")
    shots.expect_same("resumed", resting)
    window.press("3", "space")
    shots.expect("formula", (is_card, 0.3, 0.6))
    window.press("3")
    shots.expect("diagram", (is_card, 0.1, 0.45), (is_white, 0.08, 0.4))
    window.press("z")
    shots.expect("zoom", (is_card, 0, 0.01), (is_white, 0.3, 0.9))
    window.press("Escape", "3")
    shots.expect("occlusion", (is_asking_mask, 0.004, 0.03))
    window.press("space")
    shots.expect("revealed", (is_asking_mask, 0, 0.002))
    window.press("3", "space")
    shots.expect("page", (is_card, 0.03, 0.25), (is_green, 0.0002, 0.02))


def has_placeholders(window: Window) -> bool:
    return PLACEHOLDER in window.tmux("capture-pane", "-p", "-t", "%0")


def options(window: Window) -> str:
    return window.tmux(
        "show", "-g", ";", "show", "-s", ";", "show", "-gw", ";", "show", "-p", "-t", "%0", ";", "show-hooks", "-g"
    )


def live_in_tmux(shots: Shots, before: str) -> None:
    """The card survives a change of window, a resize and a reattach, stays in its pane, and leaves nothing set."""
    window = shots.window
    attach = ["tmux", "-S", window.socket, "-T", "RGB", "attach"]
    shots.check(has_placeholders(window), "the card is in cells")
    resting = shots.take("tmux-start")
    window.tmux("new-window", "sleep 60")
    time.sleep(1)
    shots.expect("other-window", (is_card, 0, 0))
    window.tmux("kill-window")
    time.sleep(1)
    shots.expect_same("own-window", resting)
    window.tmux("split-window", "-h", "-l", 30, "sleep 120")
    time.sleep(1.5)
    split = shots.expect("split", (is_card, 0.02, 0.25))
    beside = [pixel for place, pixel in enumerate(split) if place % (20 * window.cell[0]) > 13 * window.cell[0]]
    shots.check(not any(map(is_card, beside)), "split: the card is outside its pane")
    # Its pane is not the active one, and so hears nothing of a reattach from tmux itself.
    window.open("xterm", attach)
    time.sleep(2)
    shots.check(not has_placeholders(window), "xterm has been left with placeholders")
    window.open("kitty13", attach)
    time.sleep(2.5)
    shots.expect_same("reattached", split)
    window.tmux("set", "-g", "remain-on-exit", "on", ";", "send-keys", "-t", "%0", "q")
    time.sleep(1)
    window.tmux("set", "-gu", "remain-on-exit")
    changed = set(options(window).splitlines()) ^ set(before.splitlines())
    shots.check(not changed, f"tmux's options are not as they were: {sorted(changed)}")


def study_many(shots: Shots) -> None:
    """The terminal's memory stays level."""
    status = Path(f"/proc/{shots.window.terminal.pid}/status")
    sizes = []
    for _ in range(10):
        shots.window.tool("key", "--repeat", MANY // 10, "--delay", 150, "3")
        sizes.append(int(status.read_text().partition("VmRSS:")[2].split()[0]) // 1024)
    print(f"{shots.kind}: {sizes[0]} MB after {MANY // 10} cards, and {sizes[-1]} MB after {MANY}")
    shots.expect("many", (is_card, 0.1, 0.6))
    shots.check(max(sizes[5:]) - max(sizes[:3]) < 20, f"its memory grows: {sizes}")


def is_wet_ink(color: Color) -> bool:
    return color[2] > 220 and color[0] < 120


def check_writing(kuchi: str, terminal: str, folder: Path, scratch: Path) -> int:
    """A row of kana and ten kanji, with no slip, so that Enter grades each Good."""
    deck, environment = scratch / "written.tsv", {"KUCHI_HOME": str(scratch / "home")}
    deck.write_text("question\tanswer\n" + "".join(f"{each}\tnumber {n}\n" for n, each in enumerate(WRITTEN)))
    subprocess.run([kuchi, "config", "ask", "written"], env=environment, check=True)
    with Window(terminal, [kuchi, str(deck)], scratch / "home") as window:
        shots, hand = Shots(window, folder, terminal), Hand(window, kuchi)
        time.sleep(1)
        blank = shots.expect("pad", (is_wet_ink, 0, 0))
        hand.draw(strokes_of("あ", kuchi)[2], lets_go=False)
        time.sleep(0.8)
        shots.expect("ink", (is_wet_ink, 0.005, 0.05))
        window.press("ctrl+l")
        window.tool("mouseup", 1)
        shots.expect_same("wiped", blank)
        for character in WRITTEN:
            hand.write(character)
            time.sleep(0.8)
            shots.expect(f"written-{character}", (is_wet_ink, 0, 0), (is_green, 0.0001, 0.01))
            window.press("Return", pause=0.5)
    history = json.loads(subprocess.check_output([kuchi, "history", "--json"], env=environment))
    grades = [review["grade"] for review in history]
    shots.check(grades == [3] * len(WRITTEN), f"the grades are {grades}")
    return shots.faults


def check(kuchi: str, kind: str, folder: Path, scratch: Path) -> int:
    terminal, _, part = kind.partition(":")
    if part == "writing":
        return check_writing(kuchi, terminal, folder, scratch)
    deck = write_many(scratch, MANY) if part == "memory" else write_samples(scratch)
    with Window(terminal, [kuchi, str(deck)], scratch / "home") as window:
        shots = Shots(window, folder, terminal)
        if part == "memory":
            study_many(shots)
            return shots.faults
        if terminal == "kitty13-tmux":
            window.press("ctrl+z")
            before = options(window)
            shots.check(
                "kill -s" not in before and before.count("allow-passthrough") == 1, "a pause leaves options set"
            )
            window.press("Return")
        study(shots)
        if terminal == "kitty13-tmux":
            live_in_tmux(shots, before)
    return shots.faults


def main(kuchi: str, folder: str, *kinds: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    faults = 0
    memory = [f"{kind}:memory" for kind in ["kitty", "kitty13-tmux", "konsole"]]
    writing = [f"{kind}:writing" for kind in ["kitty", "sixel", "xterm", "xterm-tmux", "kitty13-tmux"]]
    for kind in kinds or [*KINDS, *memory, *writing]:
        with tempfile.TemporaryDirectory(dir="/tmp") as scratch:
            found = check(str(Path(kuchi).resolve()), kind, Path(folder), Path(scratch))
        faults += found
        print(f"{kind}: {found} faults", flush=True)
    sys.exit(faults > 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
