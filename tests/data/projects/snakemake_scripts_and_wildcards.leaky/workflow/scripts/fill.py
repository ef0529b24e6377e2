import pandas as pd

rents = pd.read_csv(snakemake.input[0])
rents = rents.fillna(rents.mean())  # expect: fit-before-split
rents.to_csv(snakemake.output[0])
