"""The programs that are measured, each built when it is first needed."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from . import ROOT, Failure

RUST = ("crownhead", "floor", "startup", "first")
FIRST_RELEASE = "45cd0f0"
# Colyseus needs it.
OLDEST_NODE = 22


class Programs:
    def __init__(self, prebuilt: dict[str, Path]) -> None:
        self._paths = {name: path.resolve() for name, path in prebuilt.items()}

    def path(self, name: str) -> str:
        """One of the Rust programs, or the folder of the peers."""
        if name not in self._paths:
            special = {"first": _build_first_release, "peers": _install_peers}
            self._paths[name] = special[name]() if name in special else _cargo_build(name)
        return str(self._paths[name])


def output(command: Sequence[str], folder: Path = ROOT) -> str:
    finished = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    if finished.returncode:
        raise Failure(f"{' '.join(command)} failed")
    return finished.stdout


def unpack_first_release(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    output(["sh", "-c", 'git archive "$1" | tar -x -C "$2"', "sh", FIRST_RELEASE, str(folder)])


def _build_first_release() -> Path:
    folder = ROOT / "target" / "tmp" / FIRST_RELEASE
    program = folder / "target" / "release" / "crownhead"
    if not program.exists():
        unpack_first_release(folder)
        output(["cargo", "build", "--release", "--locked", "--target-dir", "target"], folder)
    return program


def _cargo_build(name: str) -> Path:
    kind = "bin" if name == "crownhead" else "bench"
    command = ["cargo", "build", "--release", "--features", "internals", f"--{kind}", name]
    lines = output([*command, "--message-format", "json-render-diagnostics"]).splitlines()
    built = (message for message in map(json.loads, lines) if message.get("executable"))
    return next(Path(each["executable"]) for each in built if each["target"]["kind"] == [kind])


def _install_peers() -> Path:
    if int(output(["node", "--print", "parseInt(process.versions.node)"])) < OLDEST_NODE:
        raise Failure(f"the peers need Node {OLDEST_NODE} or later on the PATH")
    folder = ROOT / "benches" / "peers"
    installed = folder / "node_modules" / ".package-lock.json"
    lock = folder / "package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < lock.stat().st_mtime:
        print(output(["npm", "ci", "--no-audit", "--no-fund"], folder), file=sys.stderr)
    return folder
