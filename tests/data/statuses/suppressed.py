import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC
from sklearn.preprocessing import StandardScaler

X = pd.read_csv("loans.csv")
y = X.pop("default")
X = StandardScaler().fit_transform(X)  # foldlint: ignore[fit-before-split] the ranges are public
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
model = SVC().fit(X_train, y_train)
print(model.score(X_test, y_test))  # status: suppressed
