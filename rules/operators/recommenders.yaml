# Takes the latest fraction of each user's rows.
recommenders.datasets.python_splitters.python_chrono_split:
  kind: split
  method: leave-last-out
  args: [data, ratio=train_size]
