import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

sales = pd.read_csv("sales.csv")  # foldlint: time=week
train, test = train_test_split(sales, shuffle=False)

model = Ridge().fit(train[["price"]], train["units"])
print(model.score(test[["price"]], test["units"]))
