foldlint: 1
name: trading
steps:
  prices:
    source: data/prices.csv
    target: return_5d
    time: day
    frequency: 1d
    autocorrelation: 10d

  labelled:
    input: prices
    derive:
      return_5d: { of: close, shift: -5 }
      trend: { of: close, window: 10 }

  shuffled:
    cross_validate: [StandardScaler, Ridge]
    input: labelled
    cv: { split: kfold, folds: 5, shuffle: true }

  unpurged:
    cross_validate: [StandardScaler, Ridge]
    input: labelled
    cv: { split: expanding-window, folds: 5 }

  unbuffered:
    cross_validate: [StandardScaler, Ridge]
    input: labelled
    cv: { split: sliding-window, window: 500d, test_size: 60d, step: 60d, purge: 5d }

  unembargoed:
    cross_validate: [StandardScaler, Ridge]
    input: labelled
    cv: { split: purged-kfold, folds: 5, purge: 10d }
