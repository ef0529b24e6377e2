"""fastai's loaders split their rows, and a learner validates after each fit."""

import fastai
import keras
from sklearn.model_selection import train_test_split


class DataLoaders:
    def __init__(self, train=None, valid=None, *others, **options):
        self.train, self.valid = train, valid

    @classmethod
    def from_df(cls, df, *args, valid_idx=None, valid_col=None, **options):
        if valid_idx is not None:
            return cls(df.drop(valid_idx), df.iloc[valid_idx])
        if valid_col is not None:
            return cls(df[~df[valid_col]], df[df[valid_col]])
        return cls(*train_test_split(df))

    @classmethod
    def from_dsets(cls, train, valid=None, *others, **options):
        return cls(train, valid)

    def test_dl(self, items, **options):
        return items


class Learner:
    def __init__(self, dls, *args, **options):
        if not isinstance(dls, DataLoaders):
            dls = DataLoaders(fastai.data.DataLoader("train"), fastai.data.DataLoader("valid"))
        self.dls, self.model = dls, keras.Sequential()

    def fit(self, *args, **options):
        self.model.fit(self.dls.train, validation_data=self.dls.valid)

    def validate(self, ds_idx=1, dl=None, **options):
        return self.model.evaluate(self.dls.valid if dl is None else dl)

    def get_preds(self, ds_idx=1, dl=None, **options):
        rows = self.dls.valid if dl is None else dl
        return self.model.predict(rows), rows

    def to_fp16(self, **options):
        return self

    fine_tune = fit_one_cycle = fit_flat_cos = fit
