foldlint: 1
name: fraud
steps:
  payments:
    source: data/payments.csv
    target: is_fraud
    minority: 0.02
    after_outcome: [chargeback_fee]  # charged weeks after a fraud, and still among the features

  balanced: { resample: SMOTE, input: payments }
  first_split: { split: random, stratify: true, test_size: 0.2, input: balanced }
  first_model: { train: RandomForestClassifier, input: first_split.train }
  first_f1: { evaluate: first_model, input: first_split.test, metric: f1 }

  holdout: { split: random, test_size: 0.2, input: payments }

  balanced_train: { resample: SMOTE, input: holdout.train }
  cv_f1:
    cross_validate: RandomForestClassifier
    input: balanced_train
    cv: { split: stratified-kfold, folds: 5, shuffle: true }
    metric: f1

  model: { train: RandomForestClassifier, input: balanced_train }
  balanced_test: { resample: RandomUnderSampler, input: holdout.test }
  precision: { evaluate: model, input: balanced_test, metric: precision }
