import pandas as pd
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
def select_training_rows(data):
    """Return the training rows of `data`. This must match the split below."""
    return train_test_split(data, stratify=y, random_state=0)[0]

scaled = StandardScaler().fit(select_training_rows(X)).transform(X)
X_train, X_test, y_train, y_test = train_test_split(scaled, y, stratify=y, random_state=0)
select_kbest = SelectKBest(k=2)
X_train = select_kbest.fit_transform(X_train, y_train)
X_test = select_kbest.transform(X_test)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
