"""Programs that Debian 12 lacks: Debian 13's kitty and tmux, in a root of their own, and zellij."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOTS: Path = Path(__file__).resolve().parents[2] / ".build" / "roots"
# The last that claims sixel whatever it runs in.
ZELLIJ: str = "zellij=0.43.1"


def debian_13() -> Path:
    root = ROOTS / "terminals"
    if not (root / "usr/bin/kitty").exists():
        if os.getuid() != 0:
            sys.exit("Making a root with Debian 13's kitty takes root's rights.")
        packages = "kitty,tmux,libgl1-mesa-dri,libglx-mesa0,libgl1,fonts-dejavu-core"
        root.mkdir(parents=True, exist_ok=True)
        command = ["debootstrap", "--variant=minbase", f"--include={packages}", "trixie", root]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return root


def in_debian_13(command: list[str]) -> list[str]:
    """In a mount namespace of its own, so that nothing stays mounted."""
    root = shlex.quote(str(debian_13()))
    mounts = [f"mount --rbind {path} {root}{path}" for path in ["/dev", "/proc", "/tmp"]]
    script = " && ".join([*mounts, f'exec chroot {root} env PATH=/usr/bin "$@"'])
    return ["unshare", "--mount", "sh", "-c", script, "sh", *command]


def tmux_folder() -> Path:
    """Has a `tmux` that runs Debian 13's here, by that release's loader."""
    root, folder = debian_13(), ROOTS / "tmux"
    libraries = root / "usr/lib" / sysconfig.get_config_var("MULTIARCH")
    command = [next(libraries.glob("ld-linux*")), "--library-path", libraries, root / "usr/bin/tmux"]
    folder.mkdir(exist_ok=True)
    (folder / "tmux").write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
    (folder / "tmux").chmod(0o755)
    return folder


def zellij() -> str:
    own = ROOTS / "zellij" / "bin" / "zellij"
    if not own.exists() and shutil.which("micromamba"):
        subprocess.run(["micromamba", "create", "-yq", "-p", own.parents[1], "-c", "conda-forge", ZELLIJ], check=True)
    return (
        str(own) if own.exists() else shutil.which("zellij") or sys.exit("Install zellij, or micromamba to fetch it.")
    )
