# Feature-engine. `python -m scripts.catalog` compares this file with the installed library.

feature_engine.imputation.MeanMedianImputer: { learns: features }
feature_engine.imputation.EndTailImputer: { learns: features }
feature_engine.imputation.RandomSampleImputer: { learns: features }
feature_engine.imputation.ArbitraryNumberImputer: { learns: nothing }
feature_engine.imputation.DropMissingData: { learns: nothing }
# By default it fills in a constant.
feature_engine.imputation.CategoricalImputer:
  learns: nothing
  args: [imputation_method]
  learns_if: { imputation_method: frequent }
# It learns only which columns have gaps.
feature_engine.imputation.AddMissingIndicator:
  learns: categories
  stateless_if: { missing_only: false }

feature_engine.encoding.OneHotEncoder: { learns: categories }
feature_engine.encoding.StringSimilarityEncoder: { learns: categories }
feature_engine.encoding.CountFrequencyEncoder: { learns: features }
feature_engine.encoding.RareLabelEncoder: { learns: features }
feature_engine.encoding.MeanEncoder: { learns: labels }
feature_engine.encoding.WoEEncoder: { learns: labels }
feature_engine.encoding.DecisionTreeEncoder: { learns: labels }
# By default it numbers the categories in the order of their mean label.
feature_engine.encoding.OrdinalEncoder:
  learns: labels
  args: [encoding_method]
  stateless_if: { encoding_method: arbitrary }

feature_engine.discretisation.EqualFrequencyDiscretiser: { learns: features }
feature_engine.discretisation.EqualWidthDiscretiser: { learns: features }
feature_engine.discretisation.GeometricWidthDiscretiser: { learns: features }
feature_engine.discretisation.DecisionTreeDiscretiser: { learns: labels }
feature_engine.discretisation.ArbitraryDiscretiser: { learns: nothing }

feature_engine.outliers.Winsorizer: { learns: features }
feature_engine.outliers.OutlierTrimmer: { learns: features }
feature_engine.outliers.ArbitraryOutlierCapper: { learns: nothing }

feature_engine.scaling.MeanNormalizationScaler: { learns: features }
feature_engine.transformation.BoxCoxTransformer: { learns: features }
feature_engine.transformation.YeoJohnsonTransformer: { learns: features }
feature_engine.transformation.LogCpTransformer:
  learns: features
  args: [variables, base, C]
  defaults: { C: auto }
  stateless_if: { C: any }
feature_engine.transformation.LogTransformer: { learns: nothing }
feature_engine.transformation.PowerTransformer: { learns: nothing }
feature_engine.transformation.ReciprocalTransformer: { learns: nothing }
feature_engine.transformation.ArcsinTransformer: { learns: nothing }
feature_engine.transformation.ArcSinhTransformer: { learns: nothing }

feature_engine.creation.MathFeatures: { learns: nothing }
feature_engine.creation.RelativeFeatures: { learns: nothing }
feature_engine.creation.GeoDistanceFeatures: { learns: nothing }
feature_engine.creation.CyclicalFeatures:
  learns: features
  args: [variables, max_values]
  stateless_if: { max_values: any }
feature_engine.creation.DecisionTreeFeatures: { learns: labels }
feature_engine.datetime.DatetimeFeatures: { learns: nothing }
feature_engine.datetime.DatetimeSubtraction: { learns: nothing }
feature_engine.datetime.DatetimeOrdinal: { learns: nothing }
feature_engine.text.TextFeatures: { learns: nothing }
feature_engine.timeseries.forecasting.LagFeatures: { learns: nothing }
feature_engine.timeseries.forecasting.WindowFeatures: { learns: nothing }
feature_engine.timeseries.forecasting.ExpandingWindowFeatures: { learns: nothing }

feature_engine.selection.DropFeatures: { learns: nothing }
feature_engine.selection.DropConstantFeatures: { learns: features }
feature_engine.selection.DropDuplicateFeatures: { learns: features }
feature_engine.selection.DropCorrelatedFeatures: { learns: features }
feature_engine.selection.DropHighPSIFeatures: { learns: features }
feature_engine.selection.SmartCorrelatedSelection: { learns: features }
feature_engine.selection.SelectByShuffling: { learns: labels }
feature_engine.selection.SelectBySingleFeaturePerformance: { learns: labels }
feature_engine.selection.SelectByTargetMeanPerformance: { learns: labels }
feature_engine.selection.SelectByInformationValue: { learns: labels }
feature_engine.selection.RecursiveFeatureAddition: { learns: labels }
feature_engine.selection.RecursiveFeatureElimination: { learns: labels }
feature_engine.selection.ProbeFeatureSelection: { learns: labels }
feature_engine.selection.MRMR: { learns: labels }

feature_engine.preprocessing.MatchCategories: { learns: categories }
feature_engine.preprocessing.MatchVariables: { learns: nothing }
feature_engine.wrappers.SklearnTransformerWrapper: { learns: features }
