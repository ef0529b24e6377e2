defaults:
  - cleaning@first: mean
  - _self_
run:
  steps: ${first}
