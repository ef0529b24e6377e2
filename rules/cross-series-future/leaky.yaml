foldlint: 1
steps:
  events: { source: events.csv, target: clicked, time: timestamp, series: user_id }
  holdout: { split: leave-last-out, input: events }
  model: { train: ALS, input: holdout.train }
  ndcg: { evaluate: model, input: holdout.test, metric: ndcg@10 }
