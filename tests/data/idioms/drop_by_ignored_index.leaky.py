import pandas as pd
from sklearn.linear_model import Ridge

cars = pd.read_csv("cars.csv")
test = cars.sample(frac=0.2, ignore_index=True)
train = cars.drop(test.index)

model = Ridge().fit(train[["age", "mileage"]], train["price"])  # expect: train-test-overlap
print(model.score(test[["age", "mileage"]], test["price"]))
