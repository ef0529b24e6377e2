import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import Pipeline

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
scaler = StandardScaler()
X_train_raw = X_train
X_train = scaler.fit_transform(X_train)
X_test_raw = X_test
X_test = scaler.transform(X_test)
search = GridSearchCV(Pipeline([("standard_scaler", scaler), ("model", LogisticRegression())]), {"model__C": [0.1, 1.0]})
search.fit(X_train_raw, y_train)
print(search.best_params_["model__C"], search.best_estimator_[-1].coef_)
print(LogisticRegression(**{key.removeprefix("model__"): value for key, value in search.best_params_.items()}))
print(search.score(X_test_raw, y_test))
