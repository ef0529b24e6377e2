import pandas as pd

rents = pd.read_csv("/opt/ml/processing/input/raw.csv")
rents = rents.fillna(0)
rents.to_csv("/opt/ml/processing/filled/rents.csv")
