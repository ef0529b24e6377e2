import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score

cars = pd.read_csv("cars.csv")
columns = [name for name in cars.columns if cars[name].dtype != "object"]
columns.remove("price")
X, y = cars[columns], cars["price"]
print(cross_val_score(Ridge(), X, y).mean())
