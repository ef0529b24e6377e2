import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

cars = pd.read_csv("cars.csv")
X, y = cars.drop(columns="price"), cars["price"]
X = X.loc[:, X.var() > 0.1]  # expect: fit-outside-fold
print(cross_val_score(Ridge(), X, y).mean())
