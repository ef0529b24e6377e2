foldlint: 1
steps:
  visits: { source: visits.csv, target: readmitted, group: patient_id }
  holdout: { split: group, input: visits }
  model: { train: LogisticRegression, input: holdout.train }
  auc: { evaluate: model, input: holdout.test }
