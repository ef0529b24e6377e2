import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

X = pd.read_csv("loans.csv")
y = X.pop("default")
X_rest, X_test, y_rest, y_test = train_test_split(X, y, random_state=0)
X_train, X_valid, y_train, y_valid = train_test_split(X_rest, y_rest, random_state=0)
best_accuracy, best_model = 0, None
for penalty in [0.1, 1, 10]:
    model = SVC(C=penalty).fit(X_train, y_train)
    accuracy = model.score(X_valid, y_valid)  # status: selection-only
    if accuracy > best_accuracy:
        best_accuracy, best_model = accuracy, model
print(best_model.score(X_test, y_test))  # status: no-leak-found
