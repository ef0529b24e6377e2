import pandas as pd
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler
from sklearn.pipeline import make_pipeline

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X_raw_2 = X
X = StandardScaler().fit_transform(X)
X_raw = X
X = PCA(2).fit_transform(X)
print(cross_val_score(make_pipeline(StandardScaler(), PCA(2), LogisticRegression()), X_raw_2, y, cv=5).mean())
