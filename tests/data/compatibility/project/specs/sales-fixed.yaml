foldlint: 1
name: sales
steps:
  sales:
    source: data/sales.csv
    target: units
    time: day
    frequency: 1d
    latency: 3d

  filled: { transform: ffill, input: sales }

  features:
    input: filled
    derive:
      last_week: { of: units, shift: 7 }
      monthly_mean: { of: units, window: 28, shift: 3 }

  folds: { split: expanding-window, folds: 5, gap: 3d, input: features }

  stopping: { split: temporal, test_size: 0.1, gap: 3d, input: folds.train }
  model: { train: LGBMRegressor, input: stopping.train, early_stopping: stopping.test }
  mae: { evaluate: model, input: folds.test, metric: mae }
