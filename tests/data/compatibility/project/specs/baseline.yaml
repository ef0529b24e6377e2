foldlint: 1
name: baseline
steps:
  passengers: { source: data/passengers.csv, target: count, time: month }
  arima: { train: ARIMA, input: passengers }

  rmse: { evaluate: arima, input: passengers, metric: rmse }
