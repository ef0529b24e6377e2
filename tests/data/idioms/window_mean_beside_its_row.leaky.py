import numpy as np
import pandas as pd
from sklearn.linear_model import Ridge

level = pd.read_csv("river.csv")["level"].to_numpy()
features, labels = [], []
for day in range(10, len(level) - 10):
    features.append([level[day], level[day - 5:day + 5].mean()])  # expect: future-feature
    labels.append(level[day + 1])

X, y = np.array(features), np.array(labels)
print(Ridge().fit(X[:500], y[:500]).score(X[500:], y[500:]))
