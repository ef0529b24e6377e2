import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import Pipeline

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
standard_scaler = StandardScaler()
X_train_raw = X_train
X_train = standard_scaler.fit_transform(X_train)
X_test_raw = X_test
X_test = standard_scaler.transform(X_test)
search = GridSearchCV(Pipeline([("standard_scaler", standard_scaler), ("model", LogisticRegression())]), {"model__" + key: values for key, values in dict(C=[0.1, 1.0]).items()}).fit(X_train_raw, y_train)
print(search.score(X_test_raw, y_test))
