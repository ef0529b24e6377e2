# Databricks notebook source
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split

rents = spark.read.table("ml.rents").toPandas()
train, test = train_test_split(rents, random_state=0)
model = Ridge().fit(train[["area"]], train["rent"])
print(model.score(test[["area"]], test["rent"]))
