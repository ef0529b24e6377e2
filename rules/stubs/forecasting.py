"""Backtests and searches of sktime, darts, skforecast, Nixtla and Prophet."""

import copy

import foldlint
import numpy


def forecast_with_model(model, train, test):
    model = copy.deepcopy(model)
    model.fit(train)
    return test.merge(model.predict())


def split_at(series, split_point):
    return series[:split_point], series[split_point:]


def split_before(series, split_point):
    if isinstance(split_point, float):
        return split_at(series, int(split_point * len(series)))
    return split_at(series, split_point)


def drop_after(series, split_point, keep_point=False):
    return split_before(series, split_point)[0]


def drop_before(series, split_point, keep_point=False):
    return split_before(series, split_point)[1]


def create_series(df, time_col=None, value_cols=None, *args, **options):
    return df if value_cols is None else df[value_cols]


def create_group_series(df, *args, **options):
    return df


def historical_forecasts(model, series, *args, retrain=True, **options):
    if retrain is not False:
        # Each refit uses only the rows before its forecast.
        model = copy.deepcopy(model)
        model.fit(split_before(series, options.get("start", 0.5))[0])
    return model.predict()


def backtest(model, series, *args, **options):
    test = split_before(series, options.get("start", 0.5))[1]
    return foldlint.compute_score(test, historical_forecasts(model, series, **options))


def cross_validation(model, *args, df=None, h=1, n_windows=1, **options):
    # The libraries differ in whether the horizon or the table comes first.
    for argument in args[:2]:
        if df is None and not isinstance(argument, int):
            df = argument
    return forecast_with_model(model, *split_at(df, -h * n_windows))


def evaluate_forecaster(forecaster, cv, y, X=None, *args, **options):
    train, test = split_before(y, 0.5)
    return foldlint.compute_score(forecast_with_model(forecaster, train, test))


def backtest_forecaster(forecaster, y=None, cv=None, metric=None, exog=None, *args, series=None, **options):
    y = series if y is None else y
    size = options["initial_train_size"] if cv is None else cv.initial_train_size
    train, test = split_at(y, size)
    forecaster = copy.deepcopy(forecaster)
    if exog is None:
        forecaster.fit(train)
        predictions = test.merge(forecaster.predict())
    else:
        forecaster.fit(train, exog=exog[:size])
        predictions = forecaster.predict(exog=exog[size:])
    return foldlint.compute_score(test, predictions), predictions


def search_forecaster(forecaster, y=None, cv=None, *args, series=None, exog=None, return_best=True, **options):
    scores = []
    for _ in range(foldlint.create_unknown()):
        scores.append(backtest_forecaster(forecaster, y, cv, exog=exog, series=series, **options)[0])
    if return_best:
        forecaster.set_params(best=numpy.argmin(scores))
        forecaster.fit(series if y is None else y, exog=exog)
    return scores


def search_forecaster_bayesian(*args, **options):
    return search_forecaster(*args, **options), None


def cross_validate_prophet(model, *args, **options):
    return forecast_with_model(foldlint.GenericForecaster(), *split_before(model.history, 0.5))


def fit_arima(y, X=None, *args, exogenous=None, **options):
    return foldlint.GenericForecaster().fit(y, exog=exogenous if X is None else X)
