import pandas as pd

rents = pd.read_csv("rents.csv")
rents = rents.fillna(rents.mean())  # expect: fit-before-split
rents.to_csv("s3a://rents/filled.csv")
