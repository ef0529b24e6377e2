import pandas as pd

rents = pd.read_csv("rents.csv")
rents = rents.fillna(0)
rents.to_csv("s3a://rents/filled.csv")
