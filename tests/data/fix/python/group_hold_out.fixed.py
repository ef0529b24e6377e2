import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split, GroupShuffleSplit

table = pd.read_csv("table.csv")  # foldlint: group=patient
X, y = table[["a", "b", "c"]], table["label"]
train_indices, test_indices = next(GroupShuffleSplit(n_splits=1, test_size=0.3, random_state=1).split(X, groups=table["patient"]))
X_train, X_test, y_train, y_test = X.iloc[train_indices], X.iloc[test_indices], y.iloc[train_indices], y.iloc[test_indices]
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
