from autogluon.tabular import TabularDataset, TabularPredictor

claims = TabularDataset("claims.csv")
test = claims.sample(frac=0.2, random_state=0)
train = claims.drop(test.index)
predictor = TabularPredictor(label="fraud").fit(train)
print(predictor.leaderboard(test))
