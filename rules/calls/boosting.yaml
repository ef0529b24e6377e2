# XGBoost, LightGBM and CatBoost.

xgboost.XGBClassifier: &xgb { kind: model, args: ["*", early_stopping_rounds=patience] }
xgboost.XGBRegressor: *xgb
xgboost.XGBRanker: *xgb
xgboost.XGBRFClassifier: *xgb
xgboost.XGBRFRegressor: *xgb
xgboost.Booster: { kind: model, args: [params, cache, model_file=path] }
xgboost.DMatrix: &dataset { kind: dataset, args: [data, label] }
xgboost.QuantileDMatrix: *dataset
xgboost.train: { kind: fit, args: [params, dtrain=data, num_boost_round, evals=watch, "*", early_stopping_rounds=patience, xgb_model=from] }
xgboost.cv:
  kind: cross-validate
  method: kfold
  args: [params, dtrain=data, num_boost_round, nfold=folds, stratified=stratify, folds=cv, "*", early_stopping_rounds=patience]
  defaults: { folds: 3, shuffle: true, seed: 0 }
xgboost.callback.EarlyStopping: { kind: stopper, args: ["*", data_name=subset] }

# LightGBM stops as soon as any validation set stops improving.
lightgbm.LGBMClassifier: &lgb
  kind: model
  args: ["*", early_stopping_rounds=patience, early_stopping_round=patience, early_stopping=patience, n_iter_no_change=patience]
  defaults: { monitors_all: true }
lightgbm.LGBMRegressor: *lgb
lightgbm.LGBMRanker: *lgb
lightgbm.Dataset: *dataset
lightgbm.Booster: { kind: model, args: [params, train_set=data, model_file=path], defaults: { built_with_data: true } }
lightgbm.train:
  kind: fit
  args: [params, train_set=data, num_boost_round, valid_sets=watch, "*", early_stopping_rounds=patience, init_model=from]
  defaults: { monitors_all: true }
lightgbm.cv:
  kind: cross-validate
  method: kfold
  args: [params, train_set=data, num_boost_round, folds=cv, nfold=folds, stratified=stratify, shuffle, "*", early_stopping_rounds=patience]
  defaults: { folds: 5, stratify: true, shuffle: true, seed: 0 }
lightgbm.early_stopping: { kind: stopper }

# Given an `eval_set`, CatBoost keeps the best iteration unless it is told not to.
catboost.CatBoostClassifier: &cat
  kind: model
  args: ["*", early_stopping_rounds=patience, od_wait=patience, use_best_model=keep_best]
  defaults: { keep_best: true, of: catboost }
catboost.CatBoostRegressor: *cat
catboost.CatBoostRanker: *cat
catboost.CatBoost: { kind: model, args: [params], defaults: { keep_best: true, of: catboost } }
catboost.Pool: *dataset
catboost.utils.eval_metric: { kind: metric }
model.catboost.eval_metrics: { kind: metric, args: [data] }
model.catboost.grid_search: { kind: stub, defaults: { of: automl.search_catboost } }
model.catboost.randomized_search: { kind: stub, defaults: { of: automl.search_catboost } }
catboost.train:
  kind: fit
  args: [pool=data, params, "*", dtrain=data, eval_set=watch, evals=watch, early_stopping_rounds=patience, init_model=from]
  defaults: { keep_best: true }
catboost.cv:
  kind: cross-validate
  method: kfold
  args: [pool=data, params, "*", fold_count=folds, nfold=folds, type=scheme, folds=cv, stratified=stratify, early_stopping_rounds=patience]
  defaults: { folds: 3, shuffle: true, seed: 0 }
