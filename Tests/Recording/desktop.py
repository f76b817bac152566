"""Real terminals on a display of their own, driven by xdotool."""

import os
import subprocess
import time
from pathlib import Path

import newer

# A terminal, and what runs in it. "kitty13" is Debian 13's, which has placeholders, with that release's tmux.
KINDS: list[str] = ["kitty", "sixel", "xterm", "xterm-tmux", "kitty13-tmux", "konsole", "kitty-zellij"]


def terminal_command(terminal: str, size: tuple[int, int], is_light: bool) -> list[str]:
    background, foreground = ("#fafaf7", "#1e2028") if is_light else ("#1e2028", "#e8e8ec")
    if terminal.startswith("kitty"):
        settings = {
            "font_family": "DejaVu Sans Mono",
            "font_size": 15,
            "remember_window_size": "no",
            "initial_window_width": f"{size[0]}c",
            "initial_window_height": f"{size[1]}c",
            "background": background,
            "foreground": foreground,
        }
        kitty = ["kitty", "--config", "NONE", *(f"--override={name}={value}" for name, value in settings.items())]
        return newer.in_debian_13(kitty) if terminal == "kitty13" else kitty
    if terminal == "konsole":
        profile = [f"TerminalColumns={size[0]}", f"TerminalRows={size[1]}", "Font=DejaVu Sans Mono,15"]
        profile += ["ScrollBarPosition=2", "TerminalMargin=0", "ColorScheme=Breeze"]
        options = [word for setting in profile for word in ("-p", setting)]
        return ["konsole", "--separate", "--hide-menubar", "--hide-tabbar", *options, "-e"]
    fonts = ["-fa", "DejaVu Sans Mono", "-fd", "Noto Sans Mono CJK JP", "-fs", "15"]
    window = ["-b", "0", "-bw", "0", "-geometry", f"{size[0]}x{size[1]}+0+0", "-bg", background, "-fg", foreground]
    sixel = ["-ti", "vt340", "-xrm", "*numColorRegisters: 256"] if terminal == "sixel" else []
    return ["xterm", "-u8", "-tn", "xterm-256color", *fonts, *window, *sixel, "-e"]


class Window:
    def __init__(
        self, kind: str, command: list[str], home: Path, size: tuple[int, int] = (80, 24), is_light: bool = False
    ) -> None:
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-dpi", "96", "-screen", "0", "2000x1400x24", "-nolisten", "tcp"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        display = ":" + self.server.stdout.readline().strip()
        self.env = {**os.environ, "DISPLAY": display, "LANG": "C.UTF-8", "LIBGL_ALWAYS_SOFTWARE": "1"}
        self.env |= {"XDG_CONFIG_HOME": f"{home}.config", "XDG_DATA_HOME": f"{home}.data"}
        self.env.pop("TMUX", None)
        self.size, self.is_light, self.terminal, self.socket = size, is_light, None, None
        terminal, _, inside = kind.partition("-")
        # xterm takes COLORTERM out of its own environment, so the variables are set inside it.
        command = ["env", f"KUCHI_HOME={home}", "COLORTERM=truecolor", *command]
        if inside == "tmux":
            if terminal == "kitty13":
                self.env["PATH"] = f"{newer.tmux_folder()}:{self.env['PATH']}"
            self.socket = f"{home}.tmux"
            self.tmux("-f", "/dev/null", "set", "-g", "status", "off", ";", "new-session", "-d", "sleep 60")
            self.open(terminal, ["tmux", "-S", self.socket, "-T", "RGB", "attach"])
            self.tmux("respawn-pane", "-k", "env", f"PATH={self.env['PATH']}", *command)
        else:
            self.open(terminal, self.in_zellij(command, home) if inside == "zellij" else command)
        time.sleep(3 if inside == "zellij" else 1.5)

    def in_zellij(self, command: list[str], home: Path) -> list[str]:
        self.env["ZELLIJ_SOCKET_DIR"] = f"{home}.zellij"
        settings = "pane_frames false\nshow_startup_tips false\nshow_release_notes false\nsession_serialization false\n"
        (config := Path(f"{home}.kdl")).write_text(settings + 'default_mode "locked"\non_force_close "quit"\n')
        arguments = " ".join(f'"{word}"' for word in command[1:])
        (layout := Path(f"{home}.layout.kdl")).write_text(f'layout {{ pane command="env" {{ args {arguments}; }}; }}')
        return [newer.zellij(), "--config", str(config), "--layout", str(layout)]

    def open(self, terminal: str, command: list[str]) -> None:
        """In the place of any that is open."""
        self.close()
        self.terminal = subprocess.Popen(
            [*terminal_command(terminal, self.size, self.is_light), *command], env=self.env, stderr=subprocess.DEVNULL
        )
        name = {"kitty13": "kitty", "sixel": "xterm"}.get(terminal, terminal)
        self.window = self.tool("search", "--sync", "--onlyvisible", "--class", name).split()[0]
        self.tool("windowmove", self.window, 0, 0, "windowfocus", self.window)
        geometry = dict(line.split("=") for line in self.tool("getwindowgeometry", "--shell", self.window).split())
        self.cell = (int(geometry["WIDTH"]) // self.size[0], int(geometry["HEIGHT"]) // self.size[1])
        self.position = (0.0, 0.0)
        self.move(2, 2)

    def close(self) -> None:
        if self.terminal:
            self.terminal.terminate()
            self.terminal.wait()

    def tmux(self, *arguments: object) -> str:
        command = ["tmux", "-S", self.socket, *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True, check=False).stdout

    def __enter__(self) -> "Window":
        return self

    def __exit__(self, *_: object) -> None:
        if self.socket:
            self.tmux("kill-server")
        self.close()
        self.server.terminate()
        self.server.wait()

    def tool(self, *arguments: object) -> str:
        return subprocess.run(
            ["xdotool", *map(str, arguments)], env=self.env, check=True, capture_output=True, text=True, timeout=60
        ).stdout

    def press(self, *keys: str, pause: float = 0.9) -> None:
        for key in keys:
            self.tool("key", key)
            time.sleep(pause)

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
