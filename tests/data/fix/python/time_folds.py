import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

table = pd.read_csv("table.csv")  # foldlint: time=day
X, y = table[["a", "b"]], table["amount"]
print(cross_val_score(Ridge(), X, y, cv=4).mean())
