import pandas as pd
from sklearn.linear_model import Ridge

cars = pd.read_csv("cars.csv")
(_, train), (_, test) = cars.groupby("is_held_out")

model = Ridge().fit(train[["age", "mileage"]], train["price"])
print(model.score(test[["age", "mileage"]], test["price"]))
