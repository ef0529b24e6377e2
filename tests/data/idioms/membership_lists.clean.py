import pandas as pd
from sklearn.linear_model import Ridge

cars = pd.read_csv("cars.csv")
train = cars[cars["dealer"].isin(["north", "south"])]
test = cars[cars["dealer"].isin(["east", "west"])]

model = Ridge().fit(train[["age", "mileage"]], train["price"])
print(model.score(test[["age", "mileage"]], test["price"]))
