import joblib
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

rents = pd.read_csv("rents.csv")
try:
    rents = joblib.load("rents.joblib")
except FileNotFoundError:
    rents = rents.fillna(rents.mean())  # expect: fit-before-split
train, test = train_test_split(rents)
print(Ridge().fit(train[["area"]], train["rent"]).score(test[["area"]], test["rent"]))
