from kedro.pipeline import Node, Pipeline
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


def fit(rents, fills):
    if fills:
        rents = rents.fillna(rents.mean())  # expect: fit-before-split
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


def register_pipelines():
    return {"__default__": Pipeline([Node(fit, ["rents_table", "params:fills"], None)])}
