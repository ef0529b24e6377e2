import pandas as pd
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.utils import concordance_index
from sklearn.model_selection import train_test_split

trial = pd.read_csv("trial.csv")
KaplanMeierFitter().fit(trial["months"], trial["died"]).plot()
train, test = train_test_split(trial, random_state=0)
model = CoxPHFitter().fit(train, "months", "died")
print(concordance_index(test["months"], -model.predict_partial_hazard(test), test["died"]))
