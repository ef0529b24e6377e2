# A pipeline without scores or splits.
foldlint: 1
steps:
  data: { source: data.csv, target: label }
  x: { transform: StandardScaler, input: data }
  model: { train: GradientBoosting, input: x }
# status: no-score
