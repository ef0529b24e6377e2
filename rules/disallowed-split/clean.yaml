foldlint: 1
steps:
  sales: { source: sales.csv, target: units }
  holdout: { split: temporal, input: sales }
  model: { train: Ridge, input: holdout.train }
  mae: { evaluate: model, input: holdout.test }
