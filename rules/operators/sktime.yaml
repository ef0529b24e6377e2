# sktime

sktime.split.temporal_train_test_split:
  kind: split
  method: temporal
  args: [y=label, X=data, test_size, train_size]
sktime.split.TemporalTrainTestSplitter:
  kind: split
  method: temporal
  args: [train_size, test_size]
sktime.split.SingleWindowSplitter:
  kind: split
  method: temporal
sktime.split.ExpandingWindowSplitter:
  kind: split
  method: expanding-window
sktime.split.ExpandingGreedySplitter:
  kind: split
  method: expanding-window
  args: [test_size, folds]
  defaults: { folds: 5 }
sktime.split.SlidingWindowSplitter:
  kind: split
  method: sliding-window
  args: [fh, window_length=window]
  defaults: { window: 10 }
sktime.split.SlidingGreedySplitter:
  kind: split
  method: sliding-window
  args: [train_size=window, test_size, folds]
  defaults: { folds: 5 }

sktime.transformations.detrend.Detrender: { learns: features }
sktime.transformations.detrend.Deseasonalizer: { learns: features }
sktime.transformations.detrend.STLTransformer: { learns: nothing, looks_ahead: true }
sktime.transformations.boxcox.BoxCoxTransformer: { learns: features }
sktime.transformations.boxcox.LogTransformer: { learns: nothing }
sktime.transformations.difference.Differencer: { learns: nothing }
sktime.transformations.adapt.TabularToSeriesAdaptor: { learns: features }
