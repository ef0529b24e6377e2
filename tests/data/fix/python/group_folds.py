import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score

table = pd.read_csv("table.csv")  # foldlint: group=patient
X, y = table[["a", "b", "c"]], table["label"]
folds = KFold(5, shuffle=True, random_state=0)
print(cross_val_score(LogisticRegression(), X, y, cv=folds).mean())
