import pandas as pd
from hyperopt import fmin, hp, space_eval, tpe
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.svm import SVC

churn = pd.read_csv("churn.csv")
X, y = churn.drop(columns="left"), churn["left"]
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
space = {"C": hp.loguniform("C", -3, 3)}
best = fmin(lambda params: -cross_val_score(SVC(**params), X_train, y_train).mean(), space, tpe.suggest, 50)
model = SVC(**space_eval(space, best)).fit(X_train, y_train)
print(model.score(X_test, y_test))
