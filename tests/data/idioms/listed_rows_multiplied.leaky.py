import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

rows = [row for row in pd.read_csv("claims.csv").to_numpy()]
frauds = [row for row in rows if row[-1] == 1]
rows = rows + frauds * 3  # expect: resample-before-split
train, test = train_test_split(np.array(rows))
print(LogisticRegression().fit(train[:, :-1], train[:, -1]).score(test[:, :-1], test[:, -1]))
