import os

import hydra
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


@hydra.main(version_base=None, config_path=os.environ["CONFIGS"], config_name="config")
def main(cfg):
    rents = pd.read_csv("rents.csv")
    if cfg.fills:
        rents = rents.fillna(rents.mean())
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


main()
