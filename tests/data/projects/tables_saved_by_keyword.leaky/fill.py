from pathlib import Path

import pandas as pd


def save_tables(directory, **tables):
    for name, table in tables.items():
        table.to_parquet(Path(directory, "_".join([name, "v1"])).with_suffix(".parquet"))


rents = pd.read_csv("rents.csv")
rents = rents.fillna(rents.mean())  # expect: fit-before-split
save_tables("data", rents=rents, owners=pd.read_csv("owners.csv"))
