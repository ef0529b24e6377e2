foldlint: 1
steps:
  sales: { source: sales.csv, target: units, time: week, frequency: 1w }
  holdout: { split: temporal, input: sales }
  model: { train: Ridge, input: holdout.train }
  error: { evaluate: model, input: holdout.test }
