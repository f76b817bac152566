"""Check in bare Debian roots that the .deb and the tarball let someone answer a card, with the painter's libraries and
without, and that a fresh clone gets all else that it needs from its Makefile. It must run as root.

usage: check_dist.py DIST_FOLDER [bookworm | trixie | source]...
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from session import Session

ROOTS: Path = Path(".build/roots").resolve()
# What the Swift toolchain itself runs on, and none of the headers that would hide a gap in the Makefile's lists.
FOR_SWIFT: str = (
    "make git ca-certificates binutils g++ libc6-dev libcurl4 libedit2 libxml2 libsqlite3-0 libncurses6 libuuid1"
)
# How this machine reaches its packages.
NETWORK: list[str] = [
    "/etc/hosts",
    "/etc/resolv.conf",
    "/etc/pip.conf",
    "/etc/apt/apt.conf.d",
    "/usr/local/share/ca-certificates",
]
PATH: str = "/usr/local/bin:/usr/sbin:/usr/bin"


class Root:
    def __init__(self, folder: Path, toolchain: Path | None) -> None:
        self.folder, self.toolchain = folder, toolchain

    def command(self, *arguments: object) -> list[str]:
        """In a mount namespace of its own, so that nothing stays mounted."""
        bound = [f"mount --rbind {path} {self.folder}{path}" for path in ["/dev", "/proc", self.toolchain] if path]
        path = PATH + (f":{self.toolchain}/bin" if self.toolchain else "")
        variables = f"HOME=/root PATH={path} TERM=xterm-256color LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive"
        script = " && ".join([*bound, f'exec chroot {self.folder} env -i {variables} "$@"'])
        return [shutil.which("unshare"), "--mount", "sh", "-c", script, "sh", *map(str, arguments)]

    def run(self, script: str) -> str:
        done = subprocess.run(self.command("sh", "-ec", script), capture_output=True, text=True, check=False)
        assert done.returncode == 0, f"{script}: {done.stdout[-3000:]}{done.stderr[-3000:]}"
        return done.stdout + done.stderr

    def install(self, packages: str) -> None:
        self.run(f"apt-get install -qq -y --no-install-recommends {packages}")

    def answers_a_card(self, title: str, kuchi: str, has_painter: bool, start: tuple[str, ...] = ()) -> None:
        self.run("rm -rf /root/.local/share/kuchi /root/.config/kuchi")
        program, *arguments = self.command(*(start or [kuchi]))
        session = Session(program, self.folder, *arguments)
        session.until("Welcome to Kuchi", timeout=1200)
        session.send(b"\r")
        session.until("Remembered 0/20")
        session.send(b"\x1b[D")
        session.drain(0.5, first=10)
        session.send(b"q")
        assert session.wait() == 0
        assert [review["grade"] for review in json.loads(self.run(f"{kuchi} history --json"))] == [3]
        # This needs libarchive, which is loaded only now.
        assert "130" in self.run(
            f"rm -f /tmp/a.apkg; {kuchi} export -o /tmp/a.apkg >/dev/null; {kuchi} check /tmp/a.apkg"
        )
        self.run(
            f"{kuchi} config ask written; grep -q 'Ulrich Apel' $(dirname {kuchi})/../share/kuchi/strokes.copyright"
        )
        assert json.loads(self.run(f"{kuchi} next Hiragana --json"))[0]["id"].endswith("/r"), "the strokes"
        assert ("draws cards" in self.run(f"{kuchi}-painter || true")) == has_painter, "the painter"
        print(f"{title}, {'with' if has_painter else 'without'} the painter's libraries: ok", flush=True)


@contextmanager
def bare(suite: str, toolchain: Path | None = None) -> Iterator[Root]:
    """A copy of a root that is made once and kept."""
    kept, folder = ROOTS / suite, ROOTS / "in-use"
    if not (kept / "etc/debian_version").exists() or (kept / "debootstrap").exists():
        shutil.rmtree(kept, ignore_errors=True)
        ROOTS.mkdir(parents=True, exist_ok=True)
        subprocess.run(["debootstrap", "--variant=minbase", suite, kept], check=True, stdout=subprocess.DEVNULL)
    shutil.rmtree(folder, ignore_errors=True)
    subprocess.run(["cp", "-a", kept, folder], check=True)
    subprocess.run(["cp", "-rL", "--parents", *filter(os.path.exists, NETWORK), folder], check=True)
    if toolchain:
        Path(f"{folder}{toolchain}").mkdir(parents=True)
    try:
        root = Root(folder, toolchain)
        root.run("apt-get -qq update")
        yield root
    finally:
        shutil.rmtree(folder)


def check_packages(dist: Path, suite: str) -> None:
    with bare(suite) as root:
        shutil.copy(next(dist.glob("*.deb")), root.folder / "kuchi.deb")
        root.install("/kuchi.deb")
        root.answers_a_card(f"{suite}, .deb", "/usr/bin/kuchi", has_painter=False)
        root.run("apt-get remove -qq -y kuchi; apt-get install -qq -y --install-recommends /kuchi.deb")
        root.answers_a_card(f"{suite}, .deb", "/usr/bin/kuchi", has_painter=True)
    with bare(suite) as root:
        subprocess.run(
            ["tar", "-xzf", next(dist.glob("*.tar.gz")), "--strip-components=1", "-C", root.folder / "opt"], check=True
        )
        for packages in ["required", "painter"]:
            root.install(f"$(cat /opt/{packages}-packages)")
            root.answers_a_card(f"{suite}, tarball", "/opt/bin/kuchi", has_painter=packages == "painter")


def check_source() -> None:
    with bare("bookworm", toolchain=Path(shutil.which("swift")).resolve().parents[1]) as root:
        root.install(FOR_SWIFT)
        shutil.copy("/etc/ssl/certs/ca-certificates.crt", root.folder / "etc/ssl/certs")
        subprocess.run(["git", "clone", "--quiet", Path.cwd().as_uri(), root.folder / "kuchi"], check=True)
        root.answers_a_card(
            "a clone's `make run`",
            "/kuchi/.build/release/kuchi",
            has_painter=True,
            start=("make", "-C", "/kuchi", "run"),
        )
        root.run("make -C /kuchi test")
        print("a clone's `make test`: ok")


def main(dist: str, *parts: str) -> None:
    for part in parts or ["bookworm", "trixie", "source"]:
        check_source() if part == "source" else check_packages(Path(dist), part)


if __name__ == "__main__":
    main(*sys.argv[1:])
