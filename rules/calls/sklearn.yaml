# scikit-learn and imbalanced-learn. Their transformers, resamplers and splitters are in `operators/`.

sklearn.linear_model.*: &model { kind: model }
sklearn.ensemble.*: *model
sklearn.tree.*: *model
sklearn.svm.*: *model
sklearn.neighbors.*: *model
sklearn.naive_bayes.*: *model
sklearn.neural_network.*: *model
sklearn.gaussian_process.GaussianProcessClassifier: *model
sklearn.gaussian_process.GaussianProcessRegressor: *model
sklearn.discriminant_analysis.*: *model
sklearn.dummy.*: *model
sklearn.multiclass.*: *model
sklearn.multioutput.*: *model
sklearn.semi_supervised.*: *model
sklearn.calibration.CalibratedClassifierCV: *model
sklearn.isotonic.IsotonicRegression: *model
sklearn.compose.TransformedTargetRegressor: *model

sklearn.model_selection.FixedThresholdClassifier: *model
imblearn.ensemble.*: *model
mlxtend.classifier.*: *model
mlxtend.regressor.*: *model
# Given `X_val`, these stop early unless they are told not to.
sklearn.ensemble.HistGradientBoostingClassifier: &boosting { kind: model, args: ["*", early_stopping=keep_best], defaults: { keep_best: true } }
sklearn.ensemble.HistGradientBoostingRegressor: *boosting
sklearn.frozen.FrozenEstimator: { kind: model, defaults: { frozen: true } }
sklearn.linear_model.LinearRegression: &regression { kind: model, defaults: { regression: true } }
sklearn.linear_model.Ridge: *regression
sklearn.linear_model.RidgeCV: *regression
sklearn.linear_model.Lasso: *regression
sklearn.linear_model.LassoCV: *regression
sklearn.linear_model.ElasticNet: *regression
sklearn.linear_model.ElasticNetCV: *regression
sklearn.linear_model.BayesianRidge: *regression
sklearn.kernel_ridge.KernelRidge: *regression
sklearn.svm.SVR: *regression
sklearn.svm.LinearSVR: *regression

# They learn without labels. On the rows that they were fitted on, their output is a transform.
sklearn.cluster.*: { learns: features }
sklearn.mixture.*: { learns: features }
sklearn.manifold.*: { learns: features }
sklearn.neighbors.NearestNeighbors: { learns: features }
sklearn.neighbors.KernelDensity: { learns: features }
sklearn.ensemble.IsolationForest: &detector { learns: features, defaults: { detects: true } }
sklearn.neighbors.LocalOutlierFactor: *detector
sklearn.svm.OneClassSVM: *detector
sklearn.linear_model.SGDOneClassSVM: *detector
sklearn.covariance.EllipticEnvelope: *detector

sklearn.pipeline.Pipeline: &pipeline { kind: pipeline, args: [steps] }
sklearn.pipeline.make_pipeline: &make { kind: pipeline, defaults: { together: true } }
imblearn.pipeline.Pipeline: *pipeline
imblearn.pipeline.make_pipeline: *make
sklearn.pipeline.FeatureUnion: { kind: union, args: [transformer_list=steps] }
sklearn.pipeline.make_union: { kind: union, defaults: { together: true } }
sklearn.compose.ColumnTransformer: { kind: union, args: [transformers=steps], defaults: { by_column: true } }
sklearn.compose.make_column_transformer: { kind: union, defaults: { together: true, by_column: true } }
sklearn.base.clone: { kind: copy, defaults: { unfitted: true } }

sklearn.model_selection.GridSearchCV: &search { kind: search, args: [estimator=model], defaults: { folds: 5 } }
sklearn.model_selection.RandomizedSearchCV: *search
sklearn.model_selection.HalvingGridSearchCV: *search
sklearn.model_selection.HalvingRandomSearchCV: *search
sklearn.model_selection.TunedThresholdClassifierCV: *search
skopt.BayesSearchCV: *search
optuna.integration.OptunaSearchCV: *search
sklearn.model_selection.cross_val_score: &validate { kind: cross-validate, args: [estimator=model, X=data, y=label, "*", groups], defaults: { folds: 5 } }
sklearn.model_selection.cross_validate: *validate
sklearn.model_selection.learning_curve: *validate
sklearn.model_selection.permutation_test_score: *validate
sklearn.model_selection.validation_curve: { kind: cross-validate, args: [estimator=model, X=data, y=label], defaults: { folds: 5, rivals: true } }
sklearn.model_selection.cross_val_predict: { kind: cross-predict, args: [estimator=model, X=data, y=label], defaults: { folds: 5 } }
sklearn.model_selection.PredefinedSplit: { kind: blank }
sklearn.model_selection.ParameterGrid: { kind: blank }

sklearn.metrics.*: &metric { kind: metric }
imblearn.metrics.*: *metric
sklearn.metrics.roc_curve: { kind: metric, defaults: { curve: true, peak: true } }
sklearn.metrics.precision_recall_curve: { kind: metric, defaults: { curve: true } }
sklearn.metrics.make_scorer: &scorer { kind: namespace, defaults: { of: sklearn.metrics.scorer } }
sklearn.metrics.get_scorer: *scorer
sklearn.metrics.silhouette_score: { kind: blank }
sklearn.metrics.pairwise.*: &rowwise { kind: elementwise }
sklearn.metrics.pairwise_distances: *rowwise
sklearn.calibration.calibration_curve: *metric

sklearn.feature_selection.chi2: &relevance { kind: statistic, learns: labels }
sklearn.feature_selection.f_classif: *relevance
sklearn.feature_selection.f_regression: *relevance
sklearn.feature_selection.r_regression: *relevance
sklearn.feature_selection.mutual_info_classif: *relevance
sklearn.feature_selection.mutual_info_regression: *relevance
sklearn.inspection.permutation_importance: *relevance

sklearn.utils.shuffle: { kind: shuffle, args: ["*", random_state=seed, n_samples=count], defaults: { together: true } }
sklearn.utils.resample: { kind: sample, args: ["*", random_state=seed, n_samples=count], defaults: { together: true, replace: true } }
sklearn.utils.Bunch: { kind: record }
# Before any split it builds the data set to work with.
imblearn.datasets.make_imbalance: { kind: repeat, defaults: { of_parts: true } }

sklearn.datasets.*: { kind: read, defaults: { returns: bunch } }
sklearn.datasets.fetch_20newsgroups: { kind: stub, defaults: { of: sklearn_datasets.fetch_20newsgroups } }
sklearn.datasets.make_classification: &generated { kind: read, defaults: { returns: pair, random: true } }
sklearn.datasets.make_regression: *generated
sklearn.datasets.make_blobs: *generated
sklearn.datasets.make_moons: *generated
sklearn.datasets.make_circles: *generated
sklearn.datasets.make_friedman1: *generated
sklearn.datasets.make_hastie_10_2: *generated
sklearn.datasets.make_gaussian_quantiles: *generated
sklearn.datasets.make_multilabel_classification: *generated
sklearn.datasets.make_swiss_roll: *generated
sklearn.datasets.load_svmlight_file: { kind: read, args: [f=path], defaults: { returns: pair } }
