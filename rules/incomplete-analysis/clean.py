import pandas as pd
from sklearn.linear_model import Ridge

houses = pd.read_csv("houses.csv")
is_large = houses["area"] > 120
train, test = houses[~is_large], houses[is_large]

model = Ridge().fit(train.drop(columns="price"), train["price"])
print(model.score(test.drop(columns="price"), test["price"]))
