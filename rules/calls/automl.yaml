# AutoML libraries. Given validation rows, they select their best model on them.

autogluon: { kind: learning }
flaml: { kind: learning }
h2o: { kind: learning }
pycaret: { kind: learning }
tpot: { kind: learning }

autogluon.tabular.TabularPredictor: &autogluon { kind: model, args: [label=label_column], defaults: { rivals: true, of: autogluon } }
autogluon.multimodal.MultiModalPredictor: *autogluon
autogluon.tabular.TabularDataset: { kind: stub, defaults: { of: automl.read_table } }
autogluon.timeseries.TimeSeriesPredictor: { kind: model, defaults: { temporal: true, rivals: true, of: autogluon } }
autogluon.timeseries.TimeSeriesDataFrame: &frame { kind: table, defaults: { form: frame } }
autogluon.timeseries.TimeSeriesDataFrame.from_data_frame: *frame
model.autogluon.fit: { kind: fit, args: [train_data=data, tuning_data=watch] }
model.autogluon.evaluate: { kind: metric, args: [data] }
model.autogluon.evaluate_predictions: { kind: stub, defaults: { of: automl.score_predictions } }
model.autogluon.leaderboard: { kind: stub, defaults: { of: automl.score_optional_data } }

flaml.AutoML: &search { kind: model, defaults: { rivals: true, of: flaml } }
model.flaml.fit: { kind: fit, args: [X_train=data, y_train=label, dataframe=data, "*", X_val=watch] }
model.flaml.best_config: { kind: winner, defaults: { gives: choice } }
model.flaml.best_loss: { kind: winner, defaults: { gives: score } }
tpot.TPOTClassifier: &model { kind: model }
tpot.TPOTRegressor: *model
autosklearn.classification.*: *model
autosklearn.regression.*: *model
supervised.automl.AutoML: *model
autokeras.*: *search
tabpfn.*: *model

h2o.import_file: &read { kind: read, args: [path] }
h2o.upload_file: *read
h2o.H2OFrame: *frame
h2o.init: &inert { kind: inert }
h2o.estimators.*: { kind: model, args: ["*", stopping_rounds=patience], defaults: { of: h2o } }
h2o.automl.H2OAutoML: { kind: model, defaults: { rivals: true, of: h2o } }
model.h2o.train: { kind: stub, defaults: { of: automl.train_h2o } }
model.h2o.model_performance: { kind: stub, defaults: { of: automl.score_optional_data } }
model.h2o.leader: { kind: winner, defaults: { gives: model } }
table.split_frame: { kind: stub, defaults: { of: automl.split_frame } }
table.asfactor: &same { kind: same }
table.as_data_frame: *same

pycaret.datasets.get_data: { kind: read }
pycaret.classification.ClassificationExperiment: { kind: stub, defaults: { of: automl.Experiment } }
pycaret.classification.setup: { kind: stub, defaults: { of: automl.setup } }
pycaret.classification.create_model: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.compare_models: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.tune_model: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.blend_models: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.stack_models: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.ensemble_model: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.calibrate_model: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.automl: { kind: stub, defaults: { of: automl.create_model } }
pycaret.classification.finalize_model: { kind: stub, defaults: { of: automl.finalize_model } }
pycaret.classification.predict_model: { kind: stub, defaults: { of: automl.predict_model } }
pycaret.regression.RegressionExperiment: { kind: stub, defaults: { of: automl.Experiment } }
pycaret.classification.plot_model: *inert
pycaret.classification.evaluate_model: *inert
pycaret.classification.interpret_model: *inert
# These have the same names and other protocols.
pycaret.clustering.setup: { kind: stub }
pycaret.time_series.setup: { kind: stub }

lazypredict.Supervised.LazyClassifier: &lazy { kind: stub, defaults: { of: automl.ModelComparison } }
lazypredict.Supervised.LazyRegressor: *lazy
