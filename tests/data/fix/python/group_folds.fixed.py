import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score, GroupKFold

table = pd.read_csv("table.csv")  # foldlint: group=patient
X, y = table[["a", "b", "c"]], table["label"]
folds = GroupKFold(5)
print(cross_val_score(LogisticRegression(), X, y, cv=folds, groups=table["patient"]).mean())
