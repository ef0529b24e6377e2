foldlint: 1
name: patients
steps:
  visits:
    source: data/visits.csv
    target: readmitted
    group: patient_id

  filled: { transform: KNNImputer, input: visits }

  holdout: { split: group, test_size: 0.2, input: filled }

  scaled: { transform: StandardScaler, input: holdout.train }

  search:
    tune: LogisticRegression
    input: scaled
    cv: { split: stratified-kfold, folds: 5, shuffle: true }
    candidates: 8

  scaled_test: { transform: StandardScaler, input: holdout.test }
  auc: { evaluate: search, input: scaled_test, metric: roc_auc }
