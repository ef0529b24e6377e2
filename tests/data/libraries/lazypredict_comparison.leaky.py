import pandas as pd
from lazypredict.Supervised import LazyClassifier
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import Normalizer, StandardScaler

churn = pd.read_csv("churn.csv")
X = StandardScaler().fit_transform(churn.drop(columns="left"))  # expect: fit-before-split
X_train, X_test, y_train, y_test = train_test_split(X, churn["left"])
scores, _ = LazyClassifier().fit(X_train, X_test, y_train, y_test)
print(scores)
