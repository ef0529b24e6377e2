# skrub

skrub.MinHashEncoder: { learns: nothing }
skrub.DatetimeEncoder: { learns: nothing }
skrub.ToDatetime: { learns: nothing }
skrub.ToFloat: { learns: nothing }
skrub.SelectCols: { learns: nothing }
skrub.DropCols: { learns: nothing }
skrub.ToCategorical: { learns: categories }
skrub.SimilarityEncoder: { learns: categories }
skrub.Cleaner: { learns: categories }
skrub.GapEncoder: { learns: features }
skrub.StringEncoder: { learns: features }
skrub.TextEncoder: { learns: features }
skrub.TableVectorizer: { learns: features }
skrub.SquashingScaler: { learns: features }
skrub.tabular_pipeline: { kind: model }
