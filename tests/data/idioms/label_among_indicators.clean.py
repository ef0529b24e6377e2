import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

cars = pd.read_csv("cars.csv")
X, y = pd.get_dummies(cars).drop(columns=["sold_yes", "sold_no"]), cars["sold"]
print(cross_val_score(Ridge(), X, y).mean())
