import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X, y = SMOTE(random_state=0).fit_resample(X, y)
print(cross_val_score(LogisticRegression(), X, y, cv=5).mean())
