import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

cars = pd.read_csv("cars.csv")
train, test = train_test_split(cars.explode("options"))

model = Ridge().fit(train[["age", "mileage"]], train["price"])
print(model.score(test[["age", "mileage"]], test["price"]))  # status: unverified
