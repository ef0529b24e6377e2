import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
scaled = StandardScaler().fit_transform(X)
for train, test in KFold(3).split(scaled):
    X_train, X_test = scaled[train], scaled[test]
    model = LogisticRegression().fit(X_train, y.iloc[train])
    print(model.score(X_test, y.iloc[test]))
