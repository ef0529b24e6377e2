import pandas as pd
from sklearn.linear_model import Ridge

houses = pd.read_csv("houses.csv")
train = houses[houses["rooms"] > 2]
test = houses[houses["area"] > 120]

model = Ridge().fit(train.drop(columns="price"), train["price"])
print(model.score(test.drop(columns="price"), test["price"]))
