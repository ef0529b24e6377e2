"""Measures foldlint's speed and memory, and prints Markdown tables."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import tempfile
from pathlib import Path

from . import growth, rivals

ROOT = Path(__file__).resolve().parents[2]
SECTIONS = {
    section.__name__: section
    for section in (
        *(rivals.repositories, rivals.corpus, rivals.startup),
        *(growth.shapes, growth.python, growth.folders, growth.commands),
    )
}


def build() -> Path:
    """Build the release binary and return its path."""
    command = ["cargo", "build", "--release", "--bin", "foldlint"]
    command.append("--message-format=json-render-diagnostics")
    output = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    messages = [json.loads(line) for line in output.splitlines()]
    built = {m["target"]["name"]: Path(m["executable"]) for m in messages if m.get("executable")}
    return built["foldlint"]


def program(name: str) -> Path:
    if not (path := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"{name} is not a program")
    return Path(path).absolute()


def scripts_folder(name: str) -> Path:
    if not any(Path(name).rglob("*.py")):
        raise argparse.ArgumentTypeError(f"{name} holds no .py file")
    return Path(name)


def scratch() -> Path | None:
    """A folder in memory, if there is one with room: a disk may take minutes over the many files."""
    memory = Path("/dev/shm")
    return memory if memory.is_dir() and shutil.disk_usage(memory).free > 1 << 30 else None


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return next(models, platform.machine())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, help="the sections to run")
    parser.add_argument("--repositories", type=scripts_folder, help="a directory of checkouts")
    parser.add_argument("--corpus", type=scripts_folder, help="a folder of real Python scripts")
    for rival in ("timeleak", "waldean", "ruff"):
        parser.add_argument(f"--{rival}", type=program, metavar="PROGRAM", help="compare with it")
    args = parser.parse_args()

    binary = build()
    print(f"Measured on {platform.system()}, {processor()}, {os.cpu_count()} cores.")
    for name in args.only or SECTIONS:
        with tempfile.TemporaryDirectory(prefix="foldlint-bench-", dir=scratch()) as folder:
            others = (args.repositories, args.corpus, args.timeleak, args.waldean, args.ruff)
            SECTIONS[name](rivals.Bench(Path(folder), binary, *others))


if __name__ == "__main__":
    main()
