# Next-item recommendation, scored by ranking each held-out click against 100 sampled negatives.
foldlint: 1
name: recommender
steps:
  events:
    source: data/events.parquet
    target: clicked
    time: timestamp
    series: user_id

  # Each item's popularity is counted over the whole log, including later clicks.
  features:
    input: events
    derive:
      popularity: { of: item_id, by: item_id, window: all }

  # Users stop at different times, so one user's training rows follow another's test row.
  holdout: { split: leave-last-out, input: features }
  model: { train: LightFM, input: holdout.train }

  candidates: { resample: UniformSampler, negatives: 100, input: holdout.test }
  ndcg: { evaluate: model, input: candidates, metric: ndcg@10 }
  # Accuracy depends on the number of negatives, which the sampler chose.
  accuracy: { evaluate: model, input: candidates, metric: accuracy }
