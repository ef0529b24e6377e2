import pandas as pd
from sklearn.linear_model import Ridge

cars = pd.read_csv("cars.csv")
train = cars[cars["dealer"].isin(["north", "south"])]
test = cars[cars["dealer"].isin(["south", "west"])]

model = Ridge().fit(train[["age", "mileage"]], train["price"])  # expect: train-test-overlap
print(model.score(test[["age", "mileage"]], test["price"]))
