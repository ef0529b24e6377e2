import os

import joblib
import pandas as pd
from sklearn.linear_model import Ridge

if os.path.exists("rents.joblib"):
    X, y = joblib.load("rents.joblib")
else:
    rents = pd.read_csv("rents.csv")
    X, y = rents[["area"]], rents["rent"]
print(Ridge().fit(X, y).score(X, y))  # expect: no-holdout
