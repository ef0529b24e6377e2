defaults:
  - cleaning: none
