import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")  # foldlint: time=day
table["change"] = table["a"].shift(-5) - table["a"]
table = table.iloc[:-5]
X, y = table[["a", "b"]], table["change"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
print(Ridge().fit(X_train, y_train).score(X_test, y_test))
