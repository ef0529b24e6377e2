import pandas as pd

rents = pd.read_csv(snakemake.input[0])
rents = rents.fillna(0)
rents.to_csv(snakemake.output[0])
