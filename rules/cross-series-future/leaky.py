import pandas as pd
from recommenders.datasets.python_splitters import python_chrono_split
from sklearn.ensemble import HistGradientBoostingClassifier

events = pd.read_csv("events.csv")  # foldlint: time=timestamp series=user_id
train, test = python_chrono_split(events, ratio=0.8)

features = ["user_id", "item_id"]
model = HistGradientBoostingClassifier().fit(train[features], train["clicked"])
print(model.score(test[features], test["clicked"]))
