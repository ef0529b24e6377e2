from dagster import Out, job, op
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


@op(out={"rents": Out(), "owners": Out()})
def load(context):
    rents = pd.read_csv("rents.csv")
    return rents.fillna(rents.mean()), pd.read_csv("owners.csv")  # expect: fit-before-split


@op
def fit(context, rents):
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


@job
def nightly():
    rents, owners = load()
    fit(rents)
