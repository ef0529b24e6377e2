import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import train_test_split

events = pd.read_csv("events.csv")  # foldlint: time=timestamp series=user_id
train, test = train_test_split(events, test_size=0.2, shuffle=False)

features = ["user_id", "item_id"]
model = HistGradientBoostingClassifier().fit(train[features], train["clicked"])
print(model.score(test[features], test["clicked"]))
