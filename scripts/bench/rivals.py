"""foldlint against other tools."""

import shutil
import statistics
from dataclasses import dataclass
from pathlib import Path

from . import programs, specs
from .measure import (
    Job,
    duration,
    in_turns,
    measure,
    megabytes,
    row,
    table,
    times,
    verdict,
)

COLUMNS = ("Against", "foldlint", "The other", "Ratio", "Target", "Met")
# Each tool has its own codes for findings, and for a real file that is not valid Python.
ANY_VERDICT = (0, 1, 2, 3)


@dataclass(frozen=True)
class Bench:
    folder: Path
    foldlint: Path
    repositories: Path | None
    corpus: Path | None
    timeleak: Path | None
    waldean: Path | None
    ruff: Path | None

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return name


def faster(what: str, ours: float, theirs: float, target: int) -> None:
    ratio = theirs / ours
    figures = (duration(ours), duration(theirs), f"{times(ratio)} as fast")
    row(what, *figures, f"at least {target}×", verdict(ratio >= target))


def real_scripts(bench: Bench, original: Path) -> Path:
    """A copy, so that no tool meets a configuration or an ignore file above the scripts."""
    folder = bench.folder / "corpus"
    folder.mkdir()
    for index, path in enumerate(sorted(original.rglob("*.py"))):
        shutil.copyfile(path, folder / f"script{index}.py")
    return folder


def repositories(bench: Bench) -> None:
    if not (bench.repositories and bench.ruff):
        print("\nThe repositories are not measured: pass --repositories and --ruff.")
        return
    jobs = {
        "ours": Job([bench.foldlint, "check", "--format", "json"], ANY_VERDICT),
        "ruff": Job(
            [bench.ruff, "check", "--no-cache", "--isolated", "--output-format", "json"],
            ANY_VERDICT,
        ),
    }
    table("Repositories", "Repository", "foldlint", "ruff", "Speed ratio", "Peak memory")
    ratios = []
    for directory in sorted(path for path in bench.repositories.iterdir() if path.is_dir()):
        ours, ruff = in_turns(jobs, directory, rounds=3).values()
        ratios.append(ruff.wall / ours.wall)
        figures = (duration(ours.wall), duration(ruff.wall), times(ratios[-1]))
        row(directory.name, *figures, megabytes(ours.peak))
    if ratios:
        row("Geometric mean", "", "", times(statistics.geometric_mean(ratios)), "")


def corpus(bench: Bench) -> None:
    if not bench.corpus:
        print("\nThe real scripts are not measured: pass --corpus.")
        return
    folder = real_scripts(bench, bench.corpus)
    files = sorted(folder.iterdir())

    commands: dict[str, list[str | Path]] = {"ours": [bench.foldlint, "check", "."]}
    if bench.ruff:
        commands["ruff"] = [bench.ruff, "check", "--no-cache", "."]
    if bench.timeleak:
        commands["timeleak"] = [bench.timeleak, "."]
    jobs = {name: Job(command, ANY_VERDICT) for name, command in commands.items()}
    costs = in_turns(jobs, folder, rounds=25)

    size = sum(file.stat().st_size for file in files)
    table(f"{len(files)} real scripts, {megabytes(size)}", *COLUMNS)
    ours = costs["ours"]
    if bench.ruff:
        faster("`ruff check --no-cache`", ours.wall, costs["ruff"].wall, 1)
    if bench.timeleak:
        faster("timeleak", ours.wall, costs["timeleak"].wall, 15)
    if bench.waldean:
        # In a folder it reads only notebooks.
        job = Job([bench.waldean, "check", "--keep-going", *files], ANY_VERDICT)
        faster("waldean", ours.wall, measure(job, folder, runs=1).wall, 300)


def startup(bench: Bench) -> None:
    script = bench.write("one/script.py", programs.script(programs.cleaning, 100))
    spec = bench.write("one/spec.yaml", specs.text(specs.leaky, 12))

    cases = [("a script of 110 lines", script), ("a spec of 13 steps", spec)]
    if bench.corpus:
        # The script reads a file, so the scripts around it are searched for the one that writes it.
        crowded = shutil.copy(bench.folder / script, real_scripts(bench, bench.corpus))
        cases.append(("the script among the real ones", str(crowded)))

    def wall(*command: str | Path) -> float:
        return measure(Job(command, (0, 1)), bench.folder, runs=200, seconds=1).wall

    table("One file, whole process", *COLUMNS)
    theirs = wall(bench.timeleak, script) if bench.timeleak else None
    for what, file in cases:
        ours = wall(bench.foldlint, "check", file)
        if theirs:
            faster(f"{what}, against timeleak on the script", ours, theirs, 10)
        else:
            row(what, duration(ours), "pass --timeleak", "", "", "")
