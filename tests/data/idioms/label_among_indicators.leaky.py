import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

cars = pd.read_csv("cars.csv")
X, y = pd.get_dummies(cars), cars["sold"]  # expect: target-in-features
print(cross_val_score(Ridge(), X, y).mean())
