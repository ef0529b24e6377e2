import pandas as pd
from pycaret.regression import *

houses = pd.read_csv("houses.csv")
setup(data=houses, target="price", session_id=1)
tuned = tune_model(create_model("lightgbm"))
final = finalize_model(tuned)  # expect: train-test-overlap
predict_model(final)
