import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return train_test_split(data, stratify=table["label"], random_state=0)[0]

table["sparse"] = table["sparse"].fillna(select_training_rows(table["sparse"]).median())
X, y = table[["a", "sparse"]], table["label"]
X_train, X_test, y_train, y_test = train_test_split(X, y, stratify=y, random_state=0)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
