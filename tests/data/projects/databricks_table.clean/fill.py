# Databricks notebook source
rents = spark.table("raw.rents").toPandas()
rents = rents.fillna(0)
spark.createDataFrame(rents).write.mode("overwrite").saveAsTable("ml.rents")
