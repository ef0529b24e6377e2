import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

houses = pd.read_csv("houses.csv")  # foldlint: time=false group=false
X, y = houses.drop(columns="price"), houses["price"]
print(cross_val_score(Ridge(), X, y, cv=5).mean())
