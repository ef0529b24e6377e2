import pandas as pd
from sklearn.svm import SVC
from unavailable_package import divide_rows

X = pd.read_csv("loans.csv")
y = X.pop("default")
X_train, X_test, y_train, y_test = divide_rows(X, y)
model = SVC().fit(X_train, y_train)
print(model.score(X_test, y_test))  # status: unverified
