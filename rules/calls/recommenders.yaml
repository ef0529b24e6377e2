# Recommenders.

implicit: { kind: learning }
lightfm: { kind: learning }
surprise: { kind: learning }

surprise.SVD: &algorithm { kind: model, defaults: { regression: true, of: surprise } }
surprise.SVDpp: *algorithm
surprise.NMF: *algorithm
surprise.SlopeOne: *algorithm
surprise.CoClustering: *algorithm
surprise.BaselineOnly: *algorithm
surprise.NormalPredictor: *algorithm
surprise.KNNBasic: *algorithm
surprise.KNNBaseline: *algorithm
surprise.KNNWithMeans: *algorithm
surprise.KNNWithZScore: *algorithm
surprise.Reader: { kind: blank }
surprise.Dataset.load_builtin: { kind: read }
surprise.Dataset.load_from_file: { kind: read, args: [file_path=path] }
surprise.Dataset.load_from_df: { kind: table, args: [df=data], defaults: { form: frame } }
surprise.accuracy.*: &metric { kind: metric }
surprise.model_selection.train_test_split:
  kind: split
  method: random
  args: [data, test_size, train_size, random_state=seed, shuffle]
  defaults: { test_size: 0.2, shuffle: true }
surprise.model_selection.cross_validate: { kind: cross-validate, method: kfold, args: [algo=model, data, measures, cv], defaults: { folds: 5, shuffle: true } }
surprise.model_selection.GridSearchCV: &search { kind: search, method: kfold, args: [algo_class=model], defaults: { folds: 5, shuffle: true, of: surprise } }
surprise.model_selection.RandomizedSearchCV: *search
surprise.model_selection.KFold: { kind: stub, defaults: { of: recommenders.KFold } }
surprise.model_selection.RepeatedKFold: { kind: stub, defaults: { of: recommenders.KFold } }
surprise.model_selection.ShuffleSplit: { kind: stub, defaults: { of: recommenders.KFold } }
model.surprise.test: { kind: predict, args: [testset=data] }
model.surprise.best_params: { kind: winner, defaults: { gives: choice } }
table.build_full_trainset: &same { kind: same }
table.build_testset: *same

implicit.als.*: &factors { kind: model, defaults: { of: implicit } }
implicit.bpr.*: *factors
implicit.lmf.*: *factors
implicit.nearest_neighbours.*: *factors
implicit.nearest_neighbours.bm25_weight: &weights { learns: features }
implicit.nearest_neighbours.tfidf_weight: *weights
implicit.evaluation.train_test_split:
  kind: split
  method: random
  args: [ratings=data, train_percentage=train_size, random_state=seed]
  defaults: { shuffle: true }
implicit.evaluation.precision_at_k: { kind: stub, defaults: { of: recommenders.compute_ranking_metric } }
implicit.evaluation.mean_average_precision_at_k: { kind: stub, defaults: { of: recommenders.compute_ranking_metric } }
implicit.evaluation.ndcg_at_k: { kind: stub, defaults: { of: recommenders.compute_ranking_metric } }
implicit.evaluation.AUC_at_k: { kind: stub, defaults: { of: recommenders.compute_ranking_metric } }
implicit.evaluation.ranking_metrics_at_k: { kind: stub, defaults: { of: recommenders.compute_ranking_metric } }
model.implicit.recommend: { kind: predict, args: [userid, user_items=data] }

lightfm.LightFM: { kind: model }
lightfm.evaluation.*: *metric
lightfm.cross_validation.random_train_test_split:
  kind: split
  method: random
  args: [interactions=data, test_percentage=test_size, random_state=seed]
  defaults: { test_size: 0.2, shuffle: true }
model.fit_partial: { kind: fit, args: [interactions=data], defaults: { continues: true } }

pyspark.ml.recommendation.ALS: { kind: model, args: ["*", ratingCol=label_column], defaults: { label_column: rating, predicts_by_transform: true } }
