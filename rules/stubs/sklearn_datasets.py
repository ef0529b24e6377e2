"""scikit-learn's datasets whose subset `all` contains the other subsets."""

import foldlint
import numpy
from sklearn.utils import Bunch


def fetch_20newsgroups(*args, subset="train", categories=None, return_X_y=False, **options):
    if subset == "all":
        train, test = foldlint.read_bunch("train", categories), foldlint.read_bunch("test", categories)
        bunch = Bunch(data=numpy.concatenate([train.data, test.data]),
                      target=numpy.concatenate([train.target, test.target]))
    else:
        bunch = foldlint.read_bunch(subset, categories)
    return (bunch.data, bunch.target) if return_X_y else bunch
