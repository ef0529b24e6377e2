import pandas as pd
import pmdarima as pm
from pmdarima.metrics import smape

sales = pd.read_csv("sales.csv")["units"]
train, test = pm.model_selection.train_test_split(sales, train_size=150)
model = pm.auto_arima(train, seasonal=True, m=12)
print(smape(test, model.predict(n_periods=len(test))))
