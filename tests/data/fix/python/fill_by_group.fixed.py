import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return train_test_split(data, test_size=0.3, random_state=1)[0]

table["sparse"] = table["sparse"].fillna(table["city"].map(select_training_rows(table).groupby("city")["sparse"].mean()).astype(float).fillna(select_training_rows(table)["sparse"].mean()))
table["b"] = table["b"] - table[["city", "shift"]].join(select_training_rows(table).groupby(["city", "shift"])["b"].median(), on=["city", "shift"])["b"].astype(float).fillna(select_training_rows(table)["b"].median())
X, y = table[["b", "sparse"]], table["label"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
