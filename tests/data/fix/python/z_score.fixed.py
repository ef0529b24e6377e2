import pandas as pd
from scipy.stats import zscore
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return train_test_split(data, test_size=0.3, random_state=1)[0]

X = X.apply(lambda column: (column - select_training_rows(column).mean(axis=0)) / select_training_rows(column).std(axis=0, ddof=0))
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
