import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from imblearn.over_sampling import SMOTE
from sklearn.feature_selection import SelectKBest

X = pd.read_csv("loans.csv")
y = X.pop("default")
X = StandardScaler().fit_transform(X)
X = SelectKBest(k=5).fit_transform(
    X,
    y,
)
X = StandardScaler().fit_transform(X)
X, y = SMOTE().fit_resample(X, y)
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
model = SVC().fit(X_train, y_train)
print(model.score(X_test, y_test))
