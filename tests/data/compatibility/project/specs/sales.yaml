foldlint: 1
name: sales
steps:
  sales:
    source: data/sales.csv
    target: units
    time: day
    frequency: 1d
    latency: 3d

  filled: { transform: interpolate, input: sales }

  features:
    input: filled
    derive:
      last_week: { of: units, shift: 7 }
      monthly_mean: { of: units, window: 28 }

  folds: { split: expanding-window, folds: 5, input: features }

  model: { train: LGBMRegressor, input: folds.train, early_stopping: folds.test }
  mae: { evaluate: model, input: folds.test, metric: mae }
