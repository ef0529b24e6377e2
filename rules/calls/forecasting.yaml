# Forecasters. The series that they are fitted on has the role `label`, and exogenous features `data`.

darts: { kind: learning }
mlforecast: { kind: learning }
neuralforecast: { kind: learning }
skforecast: { kind: learning }
sktime: { kind: learning }
statsforecast: { kind: learning }

model.forecaster.fit: { kind: fit, args: [y=label, X=data, "*", exog=data, exogenous=data, series=label], defaults: { temporal: true } }
model.forecaster.predict: { kind: predict, args: [fh, X=data, "*", exog=data, exogenous=data], defaults: { temporal: true } }
model.forecaster.fit_predict: { kind: predict, args: [y=label, "*", series=label], defaults: { temporal: true, fits: true } }
model.forecaster.score: { kind: metric, args: [y=data] }
# A rolling forecast adds each row after it has been predicted.
model.forecaster.update: { kind: same }

# statsmodels
statsmodels.tsa.ARIMA: &statsmodels { kind: model, args: [endog=label, exog=data], defaults: { built_with_data: true, temporal: true } }
statsmodels.tsa.SARIMAX: *statsmodels
statsmodels.tsa.VAR: *statsmodels
statsmodels.tsa.VARMAX: *statsmodels
statsmodels.tsa.AutoReg: &univariate { kind: model, args: [endog=label, "*", exog=data], defaults: { built_with_data: true, temporal: true } }
statsmodels.tsa.ARDL: *univariate
statsmodels.tsa.UnobservedComponents: *univariate
statsmodels.tsa.VECM: *univariate
statsmodels.tsa.DynamicFactor: *univariate
statsmodels.tsa.MarkovRegression: *univariate
statsmodels.tsa.MarkovAutoregression: *univariate
statsmodels.tsa.ExponentialSmoothing: &smoothing { kind: model, args: [endog=label], defaults: { built_with_data: true, temporal: true } }
statsmodels.tsa.SimpleExpSmoothing: *smoothing
statsmodels.tsa.Holt: *smoothing
statsmodels.tsa.ETSModel: *smoothing
statsmodels.tsa.STLForecast: *smoothing
statsmodels.tsa.ThetaModel: *smoothing
statsmodels.tsa.tsatools.lagmat: { kind: dataset, defaults: { temporal: true, bare: true } }

# Prophet and pmdarima
prophet.Prophet: &prophet { kind: model, defaults: { temporal: true, of: prophet } }
fbprophet.Prophet: *prophet
neuralprophet.NeuralProphet: *prophet
model.prophet.fit: { kind: fit, args: [df=data, "*", validation_df=watch] }
model.prophet.history: { kind: statistic, defaults: { gives: input } }
model.prophet.make_future_dataframe: &inert { kind: inert }
model.prophet.plot: *inert
model.prophet.plot_components: *inert
model.prophet.add_regressor: &configure { kind: same }
model.prophet.add_seasonality: *configure
model.prophet.add_country_holidays: *configure
prophet.diagnostics.cross_validation: { kind: stub, defaults: { of: forecasting.cross_validate_prophet } }
prophet.diagnostics.performance_metrics: &metric { kind: metric }
pmdarima.ARIMA: &forecaster { kind: model, defaults: { temporal: true, of: forecaster } }
pmdarima.AutoARIMA: *forecaster
pmdarima.auto_arima: { kind: stub, defaults: { of: forecasting.fit_arima } }
pmdarima.model_selection.train_test_split: { kind: split, method: temporal, args: ["*", test_size, train_size] }
pmdarima.metrics.*: *metric
pmdarima.datasets.*: &read { kind: read }

# sktime
sktime.forecasting.*: *forecaster
sktime.forecasting.compose.make_reduction: *forecaster
sktime.forecasting.base.ForecastingHorizon: { kind: blank }
sktime.classification.*: &model { kind: model }
sktime.regression.*: *model
sktime.performance_metrics.*: *metric
sktime.utils.plotting.*: *inert
sktime.forecasting.model_evaluation.evaluate: { kind: stub, defaults: { of: forecasting.evaluate_forecaster } }
sktime.datasets.load_airline: *read
sktime.datasets.load_lynx: *read
sktime.datasets.load_shampoo_sales: *read
sktime.datasets.load_solar: *read

# darts. It cuts covariates to the time range of the series, so they may span the test rows.
darts.models.*: { kind: model, defaults: { temporal: true, of: darts } }
darts.metrics.*: *metric
darts.datasets.*: *read
table.load: { kind: same, defaults: { known_only: true, method_only: true } }
darts.concatenate: { kind: concat, args: [series=data, axis] }
darts.TimeSeries.from_series: &series { kind: same }
darts.TimeSeries.from_values: *series
darts.utils.missing_values.fill_missing_values: { learns: nothing, looks_ahead: true }
darts.TimeSeries.from_dataframe: { kind: stub, defaults: { of: forecasting.create_series } }
darts.TimeSeries.from_group_dataframe: { kind: stub, defaults: { of: forecasting.create_group_series } }
model.darts.fit: { kind: fit, args: [series=label, "*", val_series=watch], defaults: { temporal: true } }
model.darts.predict: &forecast { kind: predict, defaults: { temporal: true } }
model.darts.historical_forecasts: { kind: stub, defaults: { of: forecasting.historical_forecasts } }
model.darts.backtest: { kind: stub, defaults: { of: forecasting.backtest } }
table.split_before: { kind: stub, defaults: { of: forecasting.split_before } }
table.split_after: { kind: stub, defaults: { of: forecasting.split_before } }
table.drop_after: { kind: stub, defaults: { of: forecasting.drop_after } }
table.drop_before: { kind: stub, defaults: { of: forecasting.drop_before } }

# skforecast
skforecast.*: *forecaster
skforecast.datasets.fetch_dataset: *read
skforecast.model_selection.TimeSeriesFold: { kind: record }
skforecast.model_selection.OneStepAheadFold: { kind: record }
skforecast.preprocessing.RollingFeatures: &blank { kind: blank }
skforecast.plot.*: *inert
skforecast.metrics.*: *metric
skforecast.model_selection.backtesting_forecaster: { kind: stub, defaults: { of: forecasting.backtest_forecaster } }
skforecast.model_selection.backtesting_forecaster_multiseries: { kind: stub, defaults: { of: forecasting.backtest_forecaster } }
skforecast.model_selection.backtesting_stats: { kind: stub, defaults: { of: forecasting.backtest_forecaster } }
skforecast.model_selection.grid_search_forecaster: { kind: stub, defaults: { of: forecasting.search_forecaster } }
skforecast.model_selection.grid_search_forecaster_multiseries: { kind: stub, defaults: { of: forecasting.search_forecaster } }
skforecast.model_selection.random_search_forecaster: { kind: stub, defaults: { of: forecasting.search_forecaster } }
skforecast.model_selection.random_search_forecaster_multiseries: { kind: stub, defaults: { of: forecasting.search_forecaster } }
skforecast.model_selection.bayesian_search_forecaster: { kind: stub, defaults: { of: forecasting.search_forecaster_bayesian } }
skforecast.model_selection.bayesian_search_forecaster_multiseries: { kind: stub, defaults: { of: forecasting.search_forecaster_bayesian } }

# Nixtla
statsforecast.StatsForecast: &nixtla { kind: model, defaults: { temporal: true, of: nixtla } }
mlforecast.MLForecast: *nixtla
mlforecast.auto.AutoMLForecast: *nixtla
neuralforecast.NeuralForecast: *nixtla
statsforecast.models.*: *forecaster
neuralforecast.models.*: *blank
neuralforecast.auto.*: *blank
utilsforecast.evaluation.evaluate: *metric
utilsforecast.losses.*: *metric
utilsforecast.plotting.*: *inert
model.nixtla.fit: { kind: fit, args: [df=label], defaults: { temporal: true } }
model.nixtla.predict: *forecast
model.nixtla.forecast: &fit_forecast { kind: predict, args: [h, df=label], defaults: { temporal: true, fits: true } }
model.nixtla.fit_predict: *fit_forecast
model.nixtla.plot: *inert
model.nixtla.cross_validation: { kind: stub, defaults: { of: forecasting.cross_validation } }

# Decompositions of a whole series. Each value depends on the rows on both sides of it.
PyEMD.*: { learns: nothing, looks_ahead: true, defaults: { of: emd } }
vmdpy.VMD: &filter { learns: nothing, looks_ahead: true }
ewtpy.EWT1D: *filter
emd.sift.*: { learns: nothing, looks_ahead: true, defaults: { functions: true } }
model.emd.emd: &decompose { kind: transform }
model.emd.eemd: *decompose
model.emd.ceemdan: *decompose
