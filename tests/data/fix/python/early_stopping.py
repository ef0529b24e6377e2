import lightgbm as lgb
import pandas as pd
from sklearn.model_selection import train_test_split

table = pd.read_csv("table.csv")
X, y = table[["a", "b", "c"]], table["label"]
X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, random_state=1)
model = lgb.LGBMClassifier(n_estimators=5, verbose=-1)
model.fit(X_train, y_train, eval_set=[(X_test, y_test)], callbacks=[lgb.early_stopping(2)])
print(model.score(X_test, y_test))
