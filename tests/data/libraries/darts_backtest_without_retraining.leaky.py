import pandas as pd
from darts import TimeSeries
from darts.models import LightGBMModel

series = TimeSeries.from_dataframe(pd.read_csv("load.csv"), "hour", "megawatts")
model = LightGBMModel(lags=24)
model.fit(series)  # expect: train-test-overlap
print(model.backtest(series, start=0.8, retrain=False))
