foldlint: 1
name: nested-tuning
steps:
  demand: { source: data/demand.csv, target: megawatts, time: hour }

  holdout: { split: temporal, test_size: 720, input: demand }
  candidate: { train: HistGradientBoostingRegressor, input: holdout.train }
  trial: { evaluate: candidate, input: holdout.test, metric: mae }
  best: { select: trial, candidates: 60 }
  model: { train: HistGradientBoostingRegressor, params: best, input: holdout.train }
  mae: { evaluate: model, input: holdout.test, metric: mae }

  flat_search:
    tune: HistGradientBoostingRegressor
    input: demand
    cv: { split: expanding-window, folds: 4 }
    candidates: 60

  outer: { split: expanding-window, folds: 4, input: demand }
  search: { tune: HistGradientBoostingRegressor, input: outer.train, cv: 3, candidates: 60 }
  nested_mae: { evaluate: search, input: outer.test, metric: mae }

report: [mae, flat_search.score, nested_mae]
