steps:
  - _target_: sklearn.preprocessing.Normalizer
