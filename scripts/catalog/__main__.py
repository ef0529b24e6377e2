"""Check the operator catalog against the installed libraries: `python -m scripts.catalog`.

It prints each disagreement and exits 1 if there is one. Libraries that are not installed are
skipped and named.
"""

import importlib.util
import inspect
import pkgutil
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml
from sklearn.experimental import enable_iterative_imputer  # noqa: F401

from . import experiment

Entry = dict[str, Any]

OPERATORS = Path(__file__).parents[2] / "rules" / "operators"

# Every public transformer, resampler and splitter of these must have an entry.
COMPLETE = ("sklearn", "imblearn", "category_encoders", "feature_engine")

# Base classes, containers, and models that happen to have a `transform`.
NOT_OPERATORS = (
    ".BaseCross",
    ".BaseShuffle",
    "Mixin",
    "Stacking",
    "Voting",
    "SearchCV",
    "IsotonicRegression",
    "Pipeline",
)

# Old code still calls these, so they stay although current releases lack them.
REMOVED = (
    "sklearn.cross_validation.",
    "sklearn.preprocessing.Imputer",
    "sklearn.decomposition.RandomizedPCA",
    "sklearn.decomposition.ProjectedGradientNMF",
    "sklearn.linear_model.Randomized",
    "pandas.DataFrame.backfill",
    "pandas.DataFrame.pad",
)

# Defaults that a signature gives as None and the library works out later.
IMPLIED = {"test_size", "shuffle"}
# What an entry says about an operator in `defaults`, which is no argument of it.
PROPERTIES = {"bins", "detects", "for_labels"}


def load() -> dict[str, Entry]:
    files = sorted(OPERATORS.glob("*.yaml"))
    return {k: v for file in files for k, v in yaml.safe_load(file.read_text("utf-8")).items()}


def public_operators(library: str) -> Iterator[tuple[str, type]]:
    root = importlib.import_module(library)
    names = [module.name for module in pkgutil.walk_packages(root.__path__, f"{library}.")]
    for name in [library, *names]:
        if any(part in name for part in ("._", "test", "externals", "experimental", "utils")):
            continue
        module = importlib.import_module(name)
        for member in getattr(module, "__all__", ()):
            found = vars(module).get(member)
            methods = ("transform", "fit_transform", "fit_resample", "split")
            if isinstance(found, type) and any(hasattr(found, method) for method in methods):
                yield f"{name}.{member}", found


def missing(known: list[Any]) -> Iterator[str]:
    for library in COMPLETE:
        for path, found in public_operators(library):
            if found not in known and not any(word in path for word in NOT_OPERATORS):
                yield f"{path}: has no entry"


def wrong_arguments(operator: Any, entry: Entry) -> Iterator[str]:
    if not {"args", "defaults", "stateless_if"} & entry.keys():
        return
    parameters = inspect.signature(operator).parameters
    positional = [name for name, p in parameters.items() if p.kind == p.POSITIONAL_OR_KEYWORD]
    keywords = [arg.split("=")[0] for arg in entry.get("args", [])]
    by_role = {arg.split("=")[-1]: arg.split("=")[0] for arg in entry.get("args", [])}

    listed = keywords[: keywords.index("*")] if "*" in keywords else keywords
    if listed != positional[: len(listed)]:
        yield f"args start {listed}, the signature {positional}"
    for keyword in [*keywords, *entry.get("stateless_if", {})]:
        if keyword != "*" and keyword not in parameters:
            yield f"takes no `{keyword}`"
    for role, stated in entry.get("defaults", {}).items():
        if role in PROPERTIES:
            continue
        parameter = parameters.get(by_role.get(role, role))
        actual = parameter.default if parameter else None
        if actual is None and role in IMPLIED:
            actual = experiment.split_default(operator, role)
        if actual != stated:
            yield f"`{role}` defaults to {actual}, not {stated}"


def wrong_behaviour(path: str, operator: Any, entry: Entry, tally: Counter[str]) -> Iterator[str]:
    kind = entry.get("kind", "transform")
    if isinstance(operator, type) and hasattr(operator, "fit_resample") != (kind == "resample"):
        yield f"is no {kind}"
    if kind != "transform":
        return
    seen = experiment.learns(path, operator)
    if seen is None:
        tally["transforms not tried"] += 1
        return
    tally["transforms tried"] += 1
    # The rows that the experiment changes come after the rows that it watches.
    stated = "features" if entry.get("looks_ahead") else entry["learns"]
    if seen != stated:
        yield f"learns {seen}, not {stated}"


def main() -> int:
    warnings.simplefilter("ignore")
    tally: Counter[str] = Counter()
    problems, known, absent = [], [], set()
    for path, entry in load().items():
        library = path.split(".")[0]
        if importlib.util.find_spec(library) is None:
            absent.add(library)
        elif not path.startswith(REMOVED):
            try:
                operator = pkgutil.resolve_name(path)
            except (ImportError, AttributeError):
                problems.append(f"{path}: does not exist")
                continue
            known.append(operator)
            found = [
                *wrong_arguments(operator, entry),
                *wrong_behaviour(path, operator, entry, tally),
            ]
            problems += [f"{path}: {problem}" for problem in found]
    problems += missing(known)

    for problem in problems:
        print(problem)
    counts = ", ".join(f"{count} {what}" for what, count in sorted(tally.items()))
    print(f"{len(known)} entries checked, {counts}, {len(problems)} problems")
    print("not installed:", ", ".join(sorted(absent)) or "none")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
