import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
for train, test in KFold(3).split(X):
    X_train, X_test = X.iloc[train], X.iloc[test]
    standard_scaler = StandardScaler()
    X_train = standard_scaler.fit_transform(X_train)
    X_test = standard_scaler.transform(X_test)
    model = LogisticRegression().fit(X_train, y.iloc[train])
    print(model.score(X_test, y.iloc[test]))
