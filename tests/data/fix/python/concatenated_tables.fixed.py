import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
unlabelled = pd.read_csv("unlabelled.csv")
train_row_count = len(table)
both = pd.concat([table, unlabelled])
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return train_test_split(data[:train_row_count], test_size=0.3, random_state=1)[0]

both["sparse"] = both["sparse"].fillna(select_training_rows(both["sparse"]).mean())
labelled = both[: len(table)]
X, y = labelled[["a", "sparse"]], table["label"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
