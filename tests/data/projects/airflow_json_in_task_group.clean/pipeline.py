from io import StringIO

from airflow import DAG
from airflow.operators.python import PythonOperator
from airflow.utils.task_group import TaskGroup
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


def fill(ti):
    rents = pd.read_csv("rents.csv")
    rents = rents.fillna(0)
    ti.xcom_push(key="rents", value=rents.to_json())


def fit(ti):
    rents = pd.read_json(StringIO(ti.xcom_pull(key="rents", task_ids="cleaning.fill")))
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


with DAG("training"):
    fitting = PythonOperator(task_id="fit", python_callable=fit)
    with TaskGroup("cleaning") as cleaning:
        PythonOperator(task_id="fill", python_callable=fill)
    cleaning >> fitting
