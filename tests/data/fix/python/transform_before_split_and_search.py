import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X = StandardScaler().fit_transform(X)
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
search = GridSearchCV(LogisticRegression(), dict(C=[0.1, 1.0])).fit(X_train, y_train)
print(search.score(X_test, y_test))
