import pandas as pd
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X_raw = X
y_raw = y
X, y = SMOTE(random_state=0).fit_resample(X, y)
print(cross_val_score(make_pipeline(SMOTE(random_state=0), LogisticRegression()), X_raw, y_raw, cv=5).mean())
