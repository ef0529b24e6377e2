import pandas as pd
from lightgbm import LGBMRegressor
from skforecast.model_selection import TimeSeriesFold, backtesting_forecaster, grid_search_forecaster
from skforecast.recursive import ForecasterRecursive

rides = pd.read_csv("rides.csv", index_col="hour", parse_dates=True)["count"]
forecaster = ForecasterRecursive(LGBMRegressor(), lags=24)
search_folds = TimeSeriesFold(steps=24, initial_train_size=6000)
grid_search_forecaster(forecaster, y=rides, cv=search_folds, param_grid={"max_depth": [3, 6]}, metric="mean_absolute_error")  # expect: test-in-selection
test_folds = TimeSeriesFold(steps=24, initial_train_size=8000)
metric, predictions = backtesting_forecaster(forecaster, y=rides, cv=test_folds, metric="mean_absolute_error")
print(metric)
