import pandas as pd
from imblearn.over_sampling import SMOTE
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X_balanced, y_balanced = SMOTE(random_state=0).fit_resample(X, y)
print(y_balanced.value_counts())
X_train, X_test, y_train, y_test = train_test_split(
    X_balanced, y_balanced, stratify=y_balanced, random_state=1
)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
