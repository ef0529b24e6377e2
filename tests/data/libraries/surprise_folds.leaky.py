import pandas as pd
from surprise import Dataset, KNNBasic, Reader, accuracy
from surprise.model_selection import KFold

ratings = pd.read_csv("ratings.csv")
data = Dataset.load_from_df(ratings[["user", "film", "stars"]], Reader())
for train, test in KFold(n_splits=3).split(data):
    model = KNNBasic()
    model.fit(data.build_full_trainset())  # expect: train-test-overlap
    accuracy.rmse(model.test(test))
