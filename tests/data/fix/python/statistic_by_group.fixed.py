import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return train_test_split(data, test_size=0.3, random_state=1)[0]

city_means = select_training_rows(table).groupby("city")["a"].mean().reindex(table["city"].dropna().unique()).fillna(select_training_rows(table)["a"].mean())
table["b"] = table["city"].map(city_means)
X, y = table[["a", "b", "c"]], table["label"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
