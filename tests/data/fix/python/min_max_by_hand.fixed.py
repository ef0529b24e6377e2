import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return train_test_split(data, test_size=0.3, random_state=1)[0]

X = (X - select_training_rows(X).min()) / (select_training_rows(X).max() - select_training_rows(X).min())
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
