# Databricks notebook source
import pandas as pd

rents = pd.read_csv("rents.csv")
rents = rents.fillna(rents.mean())  # expect: fit-before-split
