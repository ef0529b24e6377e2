"""Measures `check --data` on generated tables: `python -m scripts.bench.tables FOLDLINT`."""

import argparse
import random
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from .measure import Job, duration, measure, megabytes, row, table, times

FEATURE_COUNT = 26
ROWS_PER_CUSTOMER = 5
START_TIME = datetime.fromisoformat("2020-01-01")
SPEC = """\
foldlint: 1
steps:
  train: { source: train.csv, target: label, time: time, group: customer }
  test: { source: test.csv, target: label, time: time, group: customer }
  parts: { split: given, parts: { train: train, test: test }, ordered: true, group: customer }
  model: { train: RandomForest, input: parts.train }
  score: { evaluate: model, input: parts.test }
"""


def write_table(path: Path, keys: range) -> None:
    """Writes one row of 30 columns for each of `keys`. The rows have no leak."""
    generator = random.Random(keys.start)
    values = [f"{generator.gauss():.4f}" for _ in range(50_000)]
    features = ",".join(f"x{index}" for index in range(FEATURE_COUNT))
    with path.open("w", encoding="utf-8") as output:
        output.write(f"id,customer,time,{features},label\n")
        for key in keys:
            time = START_TIME + timedelta(minutes=key)
            cells = ",".join(generator.choices(values, k=FEATURE_COUNT))
            label = generator.getrandbits(1)
            output.write(f"{key},C{key // ROWS_PER_CUSTOMER},{time},{cells},{label}\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.bench.tables", description=__doc__)
    parser.add_argument("foldlint", type=Path, help="an optimised build")
    parser.add_argument("--rows", type=int, nargs="+", default=[100_000, 1_000_000])
    args = parser.parse_args()

    job = Job([args.foldlint.absolute(), "check", "--data", "--fail-on", "note", "pipeline.yaml"])
    table("Tables", "Rows", "Wall time", "CPU time", "Peak memory", "CPU time against the first")
    costs = []
    with tempfile.TemporaryDirectory(prefix="foldlint-bench-") as name:
        directory = Path(name)
        (directory / "pipeline.yaml").write_text(SPEC, encoding="utf-8")
        for row_count in args.rows:
            train_count = row_count * 4 // 5 // ROWS_PER_CUSTOMER * ROWS_PER_CUSTOMER
            write_table(directory / "train.csv", range(train_count))
            write_table(directory / "test.csv", range(train_count, row_count))
            cost = measure(job, directory, seconds=30)
            costs.append(cost)
            figures = (duration(cost.wall), duration(cost.cpu), megabytes(cost.peak))
            row(f"{row_count:,}", *figures, times(cost.cpu / costs[0].cpu))


if __name__ == "__main__":
    main()
