type: command
inputs:
  table: {type: uri_folder}
  alpha: {type: number, optional: true}
code: ../src
command: >-
  python fit.py
  --table ${{inputs.table}}
  $[[--alpha ${{inputs.alpha}}]]
