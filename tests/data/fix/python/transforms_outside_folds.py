import pandas as pd
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X = StandardScaler().fit_transform(X)
X = PCA(2).fit_transform(X)
print(cross_val_score(LogisticRegression(), X, y, cv=5).mean())
