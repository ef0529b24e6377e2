from prefect import flow, task, unmapped
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


@task(retries=2)
def fill(path):
    rents = pd.read_csv(path)
    return rents.fillna(rents.mean())  # expect: fit-before-split


@task
def assess(city, rents):
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


@flow(log_prints=True)
def nightly(path: str = "rents.csv"):
    assess.map(["oslo", "bergen"], unmapped(fill.submit(path)))


if __name__ == "__main__":
    nightly.serve(name="nightly")
