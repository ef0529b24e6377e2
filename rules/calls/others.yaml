# Regression in statsmodels, and Spark ML.

statsmodels.api.OLS: &regression { kind: model, args: [endog=label, exog=data], defaults: { built_with_data: true, regression: true } }
statsmodels.api.WLS: *regression
statsmodels.api.GLS: *regression
statsmodels.api.GLM: *regression
statsmodels.api.RLM: *regression
statsmodels.api.QuantReg: *regression
statsmodels.api.Poisson: *regression
statsmodels.api.Logit: *regression
statsmodels.api.Probit: *regression
statsmodels.api.MNLogit: *regression
statsmodels.formula.*: &formula { kind: model, args: [formula, data], defaults: { built_with_data: true, functions: true } }
statsmodels.from_formula: *formula
statsmodels.tools.eval_measures.*: &metric { kind: metric }

pyspark.ml.classification.*: &spark
  kind: model
  args: ["*", featuresCol=features_column, labelCol=label_column]
  defaults: { features_column: features, label_column: label, predicts_by_transform: true }
pyspark.ml.regression.*: *spark
pyspark.ml.Pipeline: { kind: pipeline, args: ["*", stages=steps] }
pyspark.ml.evaluation.*: *metric
pyspark.ml.tuning.CrossValidator:
  kind: search
  method: kfold
  args: ["*", estimator=model, numFolds=folds, foldCol=cv]
  defaults: { folds: 3, shuffle: true, predicts_by_transform: true }
pyspark.ml.tuning.TrainValidationSplit:
  kind: search
  method: random
  args: ["*", estimator=model]
  defaults: { shuffle: true, predicts_by_transform: true }
pyspark.col: { kind: column }
pyspark.expr: { kind: column, defaults: { formula: true } }
pyspark.lit: { kind: same }
pyspark.sql.Window.orderBy: &window { kind: settings }
pyspark.sql.Window.partitionBy: *window
pyspark.sql.Window.rowsBetween: *window
