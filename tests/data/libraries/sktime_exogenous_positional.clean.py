import pandas as pd
from sklearn.preprocessing import StandardScaler
from sktime.forecasting.arima import AutoARIMA
from sktime.forecasting.base import ForecastingHorizon
from sktime.performance_metrics.forecasting import MeanAbsoluteError
from sktime.split import temporal_train_test_split

load = pd.read_csv("load.csv", index_col="day", parse_dates=True)
y, X = load["demand"], load[["temperature"]]
y_train, y_test, X_train, X_test = temporal_train_test_split(y, X, 30)
scaler = StandardScaler().fit(X_train)
forecaster = AutoARIMA().fit(y_train, scaler.transform(X_train))
horizon = ForecastingHorizon(y_test.index, is_relative=False)
print(MeanAbsoluteError()(y_test, forecaster.predict(horizon, scaler.transform(X_test))))
