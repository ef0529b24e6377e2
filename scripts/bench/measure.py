"""Runs commands, and lays out what they cost."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

MAX_REPEATS = 2
LAUNCHER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launch.py"))]


@dataclass(frozen=True)
class Cost:
    """The least of several runs, since whatever else the machine does can only add."""

    wall: float
    cpu: float
    peak: float

    def least(self, other: "Cost") -> "Cost":
        return Cost(*map(min, astuple(self), astuple(other)))


@dataclass(frozen=True)
class Job:
    command: Sequence[str | Path]
    # Any other exit code ends the benchmark: a run that gave up is no measurement.
    exits: Sequence[int] = (0,)


def measure(job: Job, folder: Path, runs: int = 3, seconds: float = 2) -> Cost:
    """Runs a job in `folder` `runs` times, or until `seconds` have passed."""
    arguments = [*LAUNCHER, str(runs), str(seconds), *job.command]
    done = subprocess.run(arguments, check=False, cwd=folder, capture_output=True)
    rows = [[float(field) for field in line.split()] for line in done.stdout.splitlines()]
    codes = {int(row[3]) for row in rows}
    if done.returncode or not codes <= set(job.exits):
        shown = " ".join(map(str, job.command[:8]))
        errors = done.stderr[-2000:].decode(errors="replace")
        sys.exit(f"`{shown}` exited with {sorted(codes)}\n{errors}")
    wall, cpu, peak, _ = map(min, zip(*rows, strict=True))
    return Cost(wall, cpu, peak)


def in_turns(jobs: dict[str, Job], folder: Path, rounds: int) -> dict[str, Cost]:
    """Measures each job in every round, so that a busy spell does not fall on one of them alone."""
    costs: dict[str, Cost] = {}
    for _ in range(rounds):
        for name, job in jobs.items():
            cost = measure(job, folder, runs=1)
            costs[name] = costs.get(name, cost).least(cost)
    return costs


def compare(first: Job, second: Job, folder: Path, limit: float) -> tuple[Cost, Cost]:
    """Measures two jobs, and both again while the second takes over `limit` times the CPU time.

    A virtual machine can take several times as long over memory that it has not used lately.
    """
    costs = measure(first, folder), measure(second, folder)
    for _ in range(MAX_REPEATS):
        if costs[1].cpu > limit * costs[0].cpu:
            costs = costs[0].least(measure(first, folder)), costs[1].least(measure(second, folder))
    return costs


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.1f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f} ms"


def megabytes(size: float) -> str:
    return f"{size / 1e6:.0f} MB"


def times(ratio: float) -> str:
    return f"{ratio:,.{2 if ratio < 3 else 1 if ratio < 100 else 0}f}×"


def verdict(is_met: bool) -> str:
    return "yes" if is_met else "**no**"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def table(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print(f"|{'---|' * len(columns)}")
