from airflow import DAG
from airflow.operators.empty import EmptyOperator
from airflow.operators.python import PythonOperator
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


def fit(**context):
    rents = context["ti"].xcom_pull(task_ids="fill")
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


def fill(path):
    rents = pd.read_csv(path)
    return rents.fillna(rents.mean())  # expect: fit-before-split


with DAG("training") as dag:
    fitting = PythonOperator(task_id="fit", python_callable=fit)
    filling = PythonOperator(task_id="fill", python_callable=fill, op_kwargs={"path": "rents.csv"})
    filling >> EmptyOperator(task_id="wait") >> fitting
