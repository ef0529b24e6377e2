import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

import toolkit

table = pd.read_csv("houses.csv")
features = toolkit.scaling.standardize(table[["area", "rooms"]])
X_train, X_test, y_train, y_test = train_test_split(features, table["price"])
print(Ridge().fit(X_train, y_train).score(X_test, y_test))
