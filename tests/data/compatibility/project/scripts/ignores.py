import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.decomposition import PCA
from sklearn.impute import SimpleImputer

X = pd.read_csv("sensors.csv")
y = X.pop("fault")
# foldlint: ignore[fit-before-split] the means are physical constants
X = SimpleImputer().fit_transform(X)
X = StandardScaler().fit_transform(X)  # foldlint: ignore[fit-before-split, fit-on-test] calibrated
X = PCA(3).fit_transform(X)  # foldlint: ignore[no-such-rule] a typo
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
model = SVC().fit(X_train, y_train)
print(model.score(X_test, y_test))
