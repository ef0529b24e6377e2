from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split
from storage import load_tables

rents = load_tables("data/clean/rents_clean.csv")
train, test = train_test_split(rents, random_state=0)
model = Ridge().fit(train[["area"]], train["rent"])
print(model.score(test[["area"]], test["rent"]))
