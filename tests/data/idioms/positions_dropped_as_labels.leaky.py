import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import ShuffleSplit

cars = pd.read_csv("cars.csv")
cars = cars.sample(frac=1)
_, positions = next(ShuffleSplit(1).split(cars))
test = cars.iloc[positions]
train = cars.drop(positions)

model = Ridge().fit(train[["age", "mileage"]], train["price"])  # expect: train-test-overlap
print(model.score(test[["age", "mileage"]], test["price"]))
