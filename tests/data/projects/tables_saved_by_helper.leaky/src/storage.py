import os

import pandas as pd


def load_tables(paths):
    if isinstance(paths, str):
        paths = [paths]
    tables = [pd.read_csv(path) for path in paths]
    return tables[0] if len(tables) == 1 else tables


def save_tables(tables, paths, directory, suffix="_clean.csv"):
    for table, path in zip(tables, paths):
        name = os.path.basename(path).rsplit(".", 1)[0].strip() + suffix
        table.to_csv(os.path.join(directory, name), index=False)
