# Entries that `signatures.py` does not compare, by reason.

older code still uses the name or one of its keywords:
  - keras.wrappers.scikit_learn.KerasClassifier
  - keras.wrappers.scikit_learn.KerasRegressor
  - lightgbm.cv
  - lightgbm.train

it is compiled, and has no type stub:
  - implicit.evaluation.AUC_at_k
  - implicit.evaluation.mean_average_precision_at_k
  - implicit.evaluation.ndcg_at_k
  - implicit.evaluation.precision_at_k
  - implicit.evaluation.ranking_metrics_at_k
  - implicit.evaluation.train_test_split

it is an attribute, or comes from a wheel that is not listed:
  - autogluon.multimodal.MultiModalPredictor
  - model.prophet.history
  - table.shuffle
  - table.sink_parquet

its variadic arguments are the size:
  - numpy.random.rand
  - numpy.random.randn
