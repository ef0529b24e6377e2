import boto3
import pandas as pd
import sagemaker
from sklearn.metrics import r2_score
from sklearn.model_selection import train_test_split

rents = pd.read_csv("rents.csv")
rents = rents.fillna(0)
train, test = train_test_split(rents, random_state=0)
train.to_csv("train.csv", header=False, index=False)
boto3.Session().resource("s3").Bucket("rents").Object("train/train.csv").upload_file("train.csv")

estimator = sagemaker.estimator.Estimator("image", "trainer")
estimator.fit({"train": sagemaker.inputs.TrainingInput("s3://rents/train")})
print(r2_score(test.iloc[:, 0], estimator.deploy().predict(test.iloc[:, 1:])))
