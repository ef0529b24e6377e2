# Methods and attributes of any estimator. One that is `known_only` is too common a name to show
# that an unknown object is an estimator.

"model.<unknown>": { kind: protocol }
"model.<transform>": { learns: features }
"model.<booster>": { kind: model }

model.fit: &fit
  kind: fit
  args:
    [X=data, y=label, "*", x=data, X_train=data, y_train=label, dataset=data, generator=data, eval_set=watch, validation_data=watch, X_val=watch, eval_X=watch,
     early_stopping_rounds=patience, use_best_model=keep_best, xgb_model=from, init_model=from, validation_split=watched_share]
model.fit_generator: *fit
model.fit_on_texts: { kind: fit }
model.train_from_iterator: { kind: fit }
model.train_new_from_iterator: { kind: fit, defaults: { gives_transform: true } }
model.update: { kind: fit, defaults: { known_only: true } }
model.adapt: { kind: fit }
model.fit_regularized: { kind: fit }
model.partial_fit: &more { kind: fit, args: [X=data, y=label], defaults: { continues: true } }
model.train_on_batch: *more
model.fit_transform: { kind: transform, args: [X=data, y=label], defaults: { fits: true } }
model.transform: &transform { kind: transform }
model.inverse_transform: *transform
model.texts_to_sequences: *transform
model.texts_to_matrix: *transform
model.encode: *transform
model.encode_batch: *transform
model.fit_resample: &resample { kind: resample, args: [X=data, y=label], defaults: { fits: true } }
model.fit_sample: *resample
model.fit_predict: { kind: predict, args: [X=data, y=label], defaults: { fits: true } }
model.predict: &predict { kind: predict, args: [X=data, "*", exog=data] }
model.predict_proba: *predict
model.predict_log_proba: *predict
model.predict_classes: *predict
model.predict_generator: *predict
model.predict_on_batch: *predict
model.decision_function: *predict
model.score_samples: *predict
model.staged_predict: *predict
model.forecast: *predict
model.get_forecast: *predict
model.get_prediction: *predict
model.forward: *predict
model.__call__: *predict
model.score: &score { kind: metric, args: [X=data, y=label, "*", x=data] }
model.evaluate: *score
model.evaluate_generator: *score
model.test_on_batch: *score

model.set_params: &configure { kind: settings }
model.compile: *configure
model.add: *configure
model.to: &same { kind: same }
model.cuda: *same
model.cpu: *same
model.eval: *same
model.train: *same
model.double: *same
model.set_output: *same
model.state_dict: &copy { kind: copy }
model.get_weights: *copy
model.copy: *copy
model.save: &save { kind: write, args: [filepath=path] }
model.save_weights: *save
model.save_model: *save
model.save_pretrained: *save
model.load_weights: { kind: load, args: [filepath=path], defaults: { model: true, from_file: true } }
model.load_model: { kind: load, args: [fname=path], defaults: { from_file: true } }
model.load_state_dict: { kind: load, defaults: { from_file: true } }
model.set_weights: &reset { kind: load }
model.reset_parameters: *reset
model.apply: *reset

model.feature_importances_: &importances { kind: statistic, defaults: { gives: importances } }
model.feature_importance: *importances
model.get_feature_importance: *importances
model.get_score: *importances
model.featureImportances: *importances
model.coef_: *importances
model.pvalues: *importances
model.pvalues_: *importances
model.scores_: *importances
model.support_: *importances
model.ranking_: *importances
model.get_support: *importances
model.get_feature_names_out: *importances
model.k_feature_names_: *importances
model.k_feature_idx_: *importances
model.mean_: &statistics { kind: statistic, defaults: { gives: statistics } }
model.var_: *statistics
model.scale_: *statistics
model.center_: *statistics
model.data_min_: *statistics
model.data_max_: *statistics
model.statistics_: *statistics
model.bin_edges_: *statistics
model.cluster_centers_: *statistics
model.vocabulary_: *statistics
model.idf_: *statistics
model.word_index: *statistics
model.labels_: &output { kind: statistic, defaults: { gives: output } }
model.fittedvalues: *output
model.named_steps: &steps { kind: statistic, defaults: { gives: steps } }
model.named_transformers_: *steps
model.best_score_: &best { kind: winner, defaults: { gives: score } }
model.best_score: *best
model.get_best_score: *best

model.cv_results_: &scores { kind: winner, defaults: { gives: scores } }
model.grid_scores_: *scores
model.avgMetrics: *scores
model.validationMetrics: *scores
model.history: *scores
model.evals_result: *scores
model.evals_result_: *scores
model.best_params_: &choice { kind: winner, defaults: { gives: choice } }
model.best_index_: *choice
model.best_threshold_: *choice
model.best_iteration: *choice
model.best_iteration_: *choice
model.best_ntree_limit: *choice
model.get_best_iteration: *choice
model.best_estimator_: &winner { kind: winner, defaults: { gives: model } }
model.bestModel: *winner
model.booster_: *winner
model.get_booster: *winner
model.model: *winner

# Methods of objects that are no estimators: a study, a Keras image generator, a Spark reader.
model.optimize: { kind: optimize, args: [func=objective] }
model.flow: { kind: dataset, args: [x=data, y=label] }
model.flow_from_dataframe: { kind: dataset, args: [dataframe=data] }
model.flow_from_directory: { kind: read, args: [directory=path], defaults: { returns: dataset } }
model.prepare: { kind: same, defaults: { passes_on: true } }
model.createDataFrame: { kind: table, defaults: { form: frame } }
model.csv: &spark { kind: read, args: [path] }
model.parquet: *spark
model.orc: *spark

trainer.fit: { kind: fit, args: [model, train_dataloaders=data, val_dataloaders=watch, datamodule=module], defaults: { loader: train_dataloader } }
trainer.train: { kind: fit }
trainer.test: { kind: metric, args: [model, dataloaders=data, ckpt_path=checkpoint, verbose, datamodule=module], defaults: { loader: test_dataloader } }
trainer.validate: { kind: metric, args: [model, dataloaders=data, ckpt_path=checkpoint, verbose, datamodule=module], defaults: { loader: val_dataloader } }
trainer.evaluate: { kind: metric, args: [eval_dataset=data] }
trainer.predict: { kind: predict, args: [model, dataloaders=data, datamodule=module, "*", test_dataset=data, ckpt_path=checkpoint], defaults: { loader: predict_dataloader } }
