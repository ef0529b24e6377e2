import pandas as pd
from sklearn.linear_model import LogisticRegression

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return data[:int(len(data) * 0.8)]

X = (X - select_training_rows(X).mean()) / select_training_rows(X).std()
size = int(len(X) * 0.8)
X_train, X_test, y_train, y_test = X[:size], X[size:], y[:size], y[size:]
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
