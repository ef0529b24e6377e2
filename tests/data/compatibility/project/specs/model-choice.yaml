foldlint: 1
name: model-choice
steps:
  wines: { source: data/wines.csv, target: is_faulty, rows: 600 }
  holdout: { split: random, stratify: true, test_size: 0.2, input: wines }

  svm_auc:
    cross_validate: [StandardScaler, SVC]
    input: holdout.train
    cv: { split: stratified-kfold, folds: 5, shuffle: true, seed: 1 }
  forest_auc:
    cross_validate: RandomForestClassifier
    input: holdout.train
    cv: { split: stratified-kfold, folds: 5, shuffle: true, seed: 2 }
  family: { select: [svm_auc, forest_auc] }

  tuning: { split: random, stratify: true, test_size: 0.2, input: holdout.train }
  candidate: { train: winner, params: family, input: tuning.train }
  trial: { evaluate: candidate, input: tuning.test }
  settings: { select: trial, candidates: 30 }

  folds: { split: stratified-kfold, folds: 5, input: holdout.train }
  model: { train: winner, params: [family, settings], input: folds.train }
  auc: { evaluate: model, input: holdout.test }
