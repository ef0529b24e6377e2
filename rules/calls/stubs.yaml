# What stubs call where no library has a name for it.

foldlint.GenericModel: { kind: model }
foldlint.GenericSearch: { kind: model, defaults: { rivals: true } }
foldlint.GenericForecaster: { kind: model, defaults: { temporal: true, of: forecaster } }
foldlint.compute_score: { kind: metric }
foldlint.create_unknown: { kind: blank }
foldlint.read_bunch: { kind: read, defaults: { returns: bunch } }
