import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

table = pd.read_csv("table.csv")  # foldlint: time=day
table["change"] = table["a"].shift(-5) - table["a"]
table = table.iloc[:-5]
X, y = table[["a", "b"]], table["change"]
print(cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(4)).mean())
