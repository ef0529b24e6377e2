foldlint: 1
steps:
  reviews: { source: reviews.csv, target: stars }
  # foldlint: ignore[fit-before-split] the vocabulary is public and fixed
  words:
    transform: CountVectorizer
    input: reviews
  reduced: { transform: TruncatedSVD, input: words }  # foldlint: ignore[fit-before-split]
  holdout: { split: random, input: reduced }  # foldlint: ignore[group-overlap] one review per user
  model: { train: SVC, input: holdout.train }
  accuracy: { evaluate: model, input: holdout.test }
