import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import TimeSeriesSplit, cross_val_score

sales = pd.read_csv("sales.csv")
X, y = sales.drop(columns="units"), sales["units"]
print(cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit(5)).mean())
