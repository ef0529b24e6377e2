defaults:
  - cleaning@first: none
  - _self_
run:
  steps: ${first}
