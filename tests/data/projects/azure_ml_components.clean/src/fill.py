import argparse
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("--output")

import pandas as pd

rents = pd.read_csv("raw.csv")
rents = rents.fillna(0)
rents.to_csv(Path(parser.parse_args().output) / "rents.csv")
