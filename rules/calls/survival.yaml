# Survival models.

lifelines: { kind: learning }
pycox: { kind: learning }
sksurv: { kind: learning }

lifelines.CoxPHFitter: &regression { kind: model, defaults: { of: lifelines } }
lifelines.CoxTimeVaryingFitter: *regression
lifelines.AalenAdditiveFitter: *regression
lifelines.WeibullAFTFitter: *regression
lifelines.LogNormalAFTFitter: *regression
lifelines.LogLogisticAFTFitter: *regression
lifelines.GeneralizedGammaRegressionFitter: *regression
# These describe a sample, and predict nothing for other rows.
lifelines.KaplanMeierFitter: &inert { kind: inert }
lifelines.NelsonAalenFitter: *inert
lifelines.plotting.*: *inert
lifelines.datasets.*: { kind: read }
lifelines.utils.concordance_index: &metric { kind: metric }
lifelines.utils.k_fold_cross_validation:
  kind: cross-validate
  method: kfold
  args: [fitters=model, df=data, duration_col, event_col, k=folds]
  defaults: { folds: 5, shuffle: true }
model.lifelines.fit: { kind: fit, args: [df=data] }
model.lifelines.score: { kind: metric, args: [df=data] }
model.lifelines.summary: &importances { kind: statistic, defaults: { gives: importances } }
model.lifelines.params_: *importances

sksurv.linear_model.*: &model { kind: model }
sksurv.ensemble.*: *model
sksurv.svm.*: *model
sksurv.tree.*: *model
sksurv.metrics.*: *metric
sksurv.datasets.*: { kind: read, defaults: { returns: pair } }
sksurv.preprocessing.OneHotEncoder: { learns: categories }
sksurv.column.encode_categorical: { learns: categories }
sksurv.column.standardize: { learns: features }
sksurv.metrics.concordance_index_ipcw: { kind: stub, defaults: { of: survival.compute_weighted_metric } }
sksurv.metrics.cumulative_dynamic_auc: { kind: stub, defaults: { of: survival.compute_weighted_metric } }
sksurv.metrics.brier_score: { kind: stub, defaults: { of: survival.compute_weighted_metric } }
sksurv.metrics.integrated_brier_score: { kind: stub, defaults: { of: survival.compute_weighted_metric } }

pycox.models.*: *model
pycox.evaluation.EvalSurv: *metric
xgbse.*: *model
xgbse.metrics.*: *metric
