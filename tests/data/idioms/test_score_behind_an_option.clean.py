import argparse

import pandas as pd
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.svm import SVC

parser = argparse.ArgumentParser()
parser.add_argument("--final", action="store_true")
args = parser.parse_args()
churn = pd.read_csv("churn.csv")
X_train, X_test, y_train, y_test = train_test_split(churn.drop(columns="left"), churn["left"])
search = GridSearchCV(SVC(), {"C": [1, 10]}).fit(X_train, y_train)
print(search.best_score_)
if args.final:
    print(search.score(X_test, y_test))
