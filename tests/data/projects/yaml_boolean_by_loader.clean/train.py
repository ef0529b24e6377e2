from ruamel.yaml import YAML
import yaml
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

params = yaml.safe_load(open("params.yaml"))
rents = pd.read_csv("rents.csv")
if params["fills"]:
    rents = rents.fillna(rents.mean())
train, test = train_test_split(rents, random_state=0)
model = Ridge().fit(train[["area"]], train["rent"])
print(model.score(test[["area"]], test["rent"]))
