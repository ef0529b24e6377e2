import pandas as pd
from neuralforecast import NeuralForecast
from neuralforecast.models import NHITS
from sklearn.metrics import mean_absolute_error

demand = pd.read_csv("demand.csv", parse_dates=["ds"])
train, test = demand[demand["ds"] < "2024-01-01"], demand[demand["ds"] >= "2024-01-01"].copy()
forecaster = NeuralForecast(models=[NHITS(h=12, input_size=24)], freq="ME")
forecaster.fit(df=demand)  # expect: train-test-overlap
test["forecast"] = forecaster.predict()["NHITS"].values
print(mean_absolute_error(test["y"], test["forecast"]))
