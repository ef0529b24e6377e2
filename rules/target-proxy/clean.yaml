foldlint: 1
steps:
  loans: { source: loans.csv, target: defaulted }
  known: { drop: recovered, input: loans }
  holdout: { split: random, input: known }
  model: { train: RandomForest, input: holdout.train }
  accuracy: { evaluate: model, input: holdout.test }
