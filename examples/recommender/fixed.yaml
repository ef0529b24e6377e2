# Next-item recommendation, with one cutoff date for all users.
foldlint: 1
name: recommender
steps:
  events:
    source: data/events.parquet
    target: clicked
    time: timestamp
    series: user_id

  features:
    input: events
    derive:
      popularity: { of: item_id, by: item_id, window: past }

  holdout: { split: temporal, test_size: 14d, input: features }
  model: { train: LightFM, input: holdout.train }

  # Sampled negatives are part of the protocol of a ranking metric.
  candidates: { resample: UniformSampler, negatives: 100, input: holdout.test }
  ndcg: { evaluate: model, input: candidates, metric: [ndcg@10, recall@10] }
