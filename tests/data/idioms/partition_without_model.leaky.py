import numpy as np
import pandas as pd
from imblearn.over_sampling import RandomOverSampler

claims = pd.read_csv("claims.csv")
claims, _ = RandomOverSampler().fit_resample(claims, claims["fraud"])  # expect: resample-before-split
claims = claims.sample(frac=1)
train, test = np.split(claims, [int(0.8 * len(claims))])
train.to_csv("train.csv")
test.to_csv("test.csv")
