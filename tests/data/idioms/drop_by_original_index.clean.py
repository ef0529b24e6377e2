import pandas as pd
from sklearn.linear_model import Ridge

cars = pd.read_csv("cars.csv")
train = cars.sample(frac=0.8)
test = cars.drop(train.index)
train = train.reset_index(drop=True)

model = Ridge().fit(train[["age", "mileage"]], train["price"])
print(model.score(test[["age", "mileage"]], test["price"]))
