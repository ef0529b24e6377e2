# Databricks notebook source
rents = spark.table("raw.rents").toPandas()
rents = rents.fillna(rents.mean())  # expect: fit-before-split
spark.createDataFrame(rents).write.mode("overwrite").saveAsTable("ml.rents")
