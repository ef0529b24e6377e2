import pandas as pd

rents = pd.read_csv("/opt/ml/processing/input/raw.csv")
rents = rents.fillna(rents.mean())  # expect: fit-before-split
rents.to_csv("/opt/ml/processing/filled/rents.csv")
