# A half-written spec that scales after the split.
foldlint: 1
steps:
  data: { source: data.csv, target: label }
  h: { split: random, input: data }
  x: { transform: StandardScaler, input: h.train }
  model: { train: GradientBoosting, input: x }
# status: no-score
