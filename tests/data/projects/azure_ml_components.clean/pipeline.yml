type: pipeline
jobs:
  fit:
    component: file:./components/fit.yml
    inputs:
      table: ${{parent.jobs.fill.outputs.table}}
  fill:
    code: src
    command: >-
      python fill.py --output ${{outputs.table}}
