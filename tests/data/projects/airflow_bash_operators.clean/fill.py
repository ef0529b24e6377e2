import sys

import pandas as pd

rents = pd.read_csv(sys.argv[1])
rents = rents.fillna(0)
rents.to_csv(sys.argv[2])
