from airflow import DAG
from airflow.operators.bash import BashOperator

with DAG("training"):
    fit = BashOperator(task_id="fit", bash_command="python fit.py filled.csv")
    fill = BashOperator(task_id="fill", bash_command="python fill.py raw.csv filled.csv")
    fit << fill
