import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

cars = pd.read_csv("cars.csv")
cars = cars.groupby("fuel").apply(lambda rows: rows.sample(200))  # expect: resample-before-split
train, test = train_test_split(cars)

model = Ridge().fit(train[["age", "mileage"]], train["price"])
print(model.score(test[["age", "mileage"]], test["price"]))
