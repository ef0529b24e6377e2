steps:
  - _target_: sklearn.preprocessing.StandardScaler
