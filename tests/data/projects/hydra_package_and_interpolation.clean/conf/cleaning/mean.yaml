defaults:
  - none
enabled: true
