import pandas as pd
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
scaled = StandardScaler().fit_transform(X)
selected = SelectKBest(k=2).fit_transform(scaled, y)
X_train, X_test, y_train, y_test = train_test_split(selected, y, stratify=y)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
