"""Check `rules/calls` against wheels: `python -m scripts.catalog.signatures WHEEL_DIRECTORY`.

It compares names, positional order and literal defaults, prints each mismatch, and exits 1 if there
is one. An entry passes if any definition of its name in the library agrees with it. Libraries
without a wheel in the directory are skipped and named.
"""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

import yaml

from .wheels import Library, Signature, read_libraries

Entry = dict[str, Any]

REPOSITORY = Path(__file__).parents[2]
CALLS = REPOSITORY / "rules" / "calls"
ROLES = set(re.findall(r'"(\w+)"', (REPOSITORY / "src/catalog/role.rs").read_text("utf-8")))
EXCEPTIONS = Path(__file__).with_name("exceptions.yaml")

TABLE_LIBRARIES = ("pandas", "numpy", "polars", "datasets")

# The libraries that define the members `model.FAMILY.NAME`, where `FAMILY` is not one itself.
FAMILIES = {
    "agent": ("stable_baselines3",),
    "emd": ("PyEMD",),
    "forecaster": ("sktime", "skforecast", "pmdarima"),
    "nixtla": ("statsforecast", "mlforecast", "neuralforecast"),
}

# For these kinds `args` leaves out the table, which a function takes as its first argument.
TABLE_KINDS = {"partition", "sample", "shuffle", "statistic", "take", "shift", "transform"}


def load_entries() -> dict[str, Entry]:
    files = sorted(CALLS.glob("*.yaml"))
    return {k: v for file in files for k, v in yaml.safe_load(file.read_text("utf-8")).items()}


def find_mismatches(entry: Entry, signature: Signature, offset: int) -> Iterator[str]:
    """Compare `entry` with `signature`, whose first `offset` parameters it leaves out."""
    arguments = [argument.split("=") for argument in entry.get("args", [])]
    positional = takewhile(lambda argument: argument != ["*"], arguments)
    actual = signature.positional[offset:]

    def list_keywords(role: str) -> list[str]:
        return [argument[0] for argument in arguments if argument[-1] == role] + [role]

    # A parameter that a release has made keyword-only keeps its position for older code.
    for index, (argument, keyword) in enumerate(zip(positional, actual, strict=False)):
        if argument[-1] in ROLES and keyword not in list_keywords(argument[-1]):
            yield f"parameter {index} is `{keyword}`, not `{argument[0]}`"
    for role in sorted({argument[-1] for argument in arguments} & ROLES):
        if not any(signature.accepts(keyword) for keyword in list_keywords(role)):
            yield f"takes no `{list_keywords(role)[0]}`"
    for role, stated in entry.get("defaults", {}).items():
        for keyword in list_keywords(role):
            default = signature.defaults.get(keyword)
            if default not in (None, "auto", stated):
                yield f"`{keyword}` defaults to {default!r}, not {stated!r}"


def check_entry(path: str, entry: Entry, libraries: list[Library]) -> list[str]:
    *modules, name = path.split(".")
    if name == "*":
        is_known = len(modules) == 1 or any(it.has_module(modules[-1]) for it in libraries)
        return [] if is_known else ["the module does not exist"]
    if not any(library.has_name(name) for library in libraries):
        # A table's method may belong to any library.
        return [] if modules[0] == "table" else ["does not exist"]
    if not entry.keys() & {"args", "defaults"} or entry.get("kind") == "stub":
        return []
    omits_table = modules[0] == "table" or entry.get("kind", "transform") in TABLE_KINDS
    results = []
    for signature in (it for library in libraries for it in library.find_signatures(name)):
        for offset in range(1 + omits_table):
            results.append(list(find_mismatches(entry, signature, offset)))
            if not results[-1]:
                return []
    return min(results, key=len, default=[])


def list_owners(path: str) -> tuple[str, ...]:
    """The libraries in which to look `path` up. Members of any estimator have none."""
    match path.split("."):
        case ["table", _]:
            return TABLE_LIBRARIES
        case ["model", family, _]:
            return FAMILIES.get(family, (family,))
        case [_] | ["model" | "trainer" | "function" | "builtins" | "foldlint", *_]:
            return ()
        case parts:
            return () if parts[0] in sys.stdlib_module_names else (parts[0],)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel_directory", type=Path)
    libraries = read_libraries(parser.parse_args().wheel_directory)
    exceptions = yaml.safe_load(EXCEPTIONS.read_text("utf-8"))
    excepted = {path for paths in exceptions.values() for path in paths}

    checked_count, problems, absent = 0, [], set[str]()
    for path, entry in load_entries().items():
        owners = list_owners(path)
        absent.update(owner for owner in owners if owner not in libraries)
        available = [libraries[owner] for owner in owners if owner in libraries]
        if available and path not in excepted:
            checked_count += 1
            problems += [f"{path}: {it}" for it in check_entry(path, entry, available)]

    for problem in problems:
        print(problem)
    print(f"{checked_count} entries checked, {len(excepted)} excepted, {len(problems)} problems")
    print("no wheel:", ", ".join(sorted(absent)) or "none")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
