defaults:
  - _self_
  - data: rents
  - optional local: default
  - experiment: null
