import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from acme.features import ClipOutliers, RiskEncoder

visits = pd.read_csv("raw/visits_2024.csv")
X, y = visits[["age", "ward", "total_bill"]], visits["readmitted"]
X = ClipOutliers().fit_transform(X)
X = RiskEncoder().fit_transform(X, y)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
model = SVC().fit(X_train, y_train)
print(model.score(X_test, y_test))
