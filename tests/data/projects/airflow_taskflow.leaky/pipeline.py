from airflow.decorators import dag, task
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


@dag(schedule=None)
def training():
    @task
    def fit(path):
        rents = pd.read_csv(path)
        train, test = train_test_split(rents, random_state=0)
        model = Ridge().fit(train[["area"]], train["rent"])
        print(model.score(test[["area"]], test["rent"]))

    @task(multiple_outputs=True)
    def load():
        return {"rents": pd.read_csv("rents.csv")}

    @task.virtualenv(requirements=["pandas"])
    def fill(rents):
        rents = rents.fillna(rents.mean())  # expect: fit-before-split
        rents.to_csv("filled.csv")

    fitted = fit("filled.csv")
    [fill(load()["rents"])] >> fitted


training()
