import pandas as pd
from statsforecast import StatsForecast
from statsforecast.models import AutoETS
from utilsforecast.losses import mae

demand = pd.read_csv("demand.csv", parse_dates=["ds"])
demand["y"] = demand["y"].fillna(demand["y"].median())  # expect: fit-before-split
forecaster = StatsForecast(models=[AutoETS()], freq="D")
folds = forecaster.cross_validation(df=demand, h=14, n_windows=4)
print(mae(folds, models=["AutoETS"]))
