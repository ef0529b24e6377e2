import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

table = pd.read_csv("table.csv")  # foldlint: time=day
table["b"] = table["a"].rolling(7, center=True).mean()
table = table.dropna(subset="b")
X, y = table[["a", "b"]], table["amount"]
print(cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(4)).mean())
