import h2o
from h2o.automl import H2OAutoML

claims = h2o.import_file("claims.csv")
train, valid, test = claims.split_frame(ratios=[0.7, 0.15], seed=1)
claims_columns = claims.columns
automl = H2OAutoML(max_models=20)
automl.train(x=claims_columns, y="fraud", training_frame=train, leaderboard_frame=valid)
print(automl.leader.model_performance(test).auc())
