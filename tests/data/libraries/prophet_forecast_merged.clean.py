import pandas as pd
from prophet import Prophet
from sklearn.metrics import mean_absolute_error

visits = pd.read_csv("visits.csv", parse_dates=["ds"])
train, test = visits.iloc[:-60], visits.iloc[-60:]
model = Prophet()
model.fit(train)
forecast = model.predict(model.make_future_dataframe(periods=60))
compared = pd.merge(forecast[["ds", "yhat"]], test, on="ds")
print(mean_absolute_error(compared["y"], compared["yhat"]))
