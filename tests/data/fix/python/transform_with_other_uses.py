import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
scaler = StandardScaler()
# Scale the features.
X = pd.DataFrame(scaler.fit_transform(X), columns=X.columns)
print(X.describe())
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
model = LogisticRegression().fit(X_train, y_train)
print(model.score(X_test, y_test))
