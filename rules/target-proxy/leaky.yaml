foldlint: 1
steps:
  loans: { source: loans.csv, target: defaulted }
  holdout: { split: random, input: loans }
  model: { train: RandomForest, input: holdout.train }
  accuracy: { evaluate: model, input: holdout.test }
