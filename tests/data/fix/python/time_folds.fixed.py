import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score, TimeSeriesSplit

table = pd.read_csv("table.csv")  # foldlint: time=day
X, y = table[["a", "b"]], table["amount"]
print(cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(4)).mean())
