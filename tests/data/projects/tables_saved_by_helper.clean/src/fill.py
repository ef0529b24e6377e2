from storage import load_tables, save_tables

paths = ["data/raw/rents.csv", "data/raw/owners.csv"]
rents, owners = load_tables(paths)
rents = rents.fillna(0)
save_tables([rents, owners], paths, "data/clean")
