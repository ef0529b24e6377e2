from dataclasses import dataclass

import hydra
from hydra.core.config_store import ConfigStore
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


@dataclass
class Config:
    fills: bool = True


ConfigStore.instance().store(name="config", node=Config)


@hydra.main(version_base=None, config_name="config")
def main(cfg):
    rents = pd.read_csv("rents.csv")
    if cfg.fills:
        rents = rents.fillna(rents.mean())  # expect: fit-before-split
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


main()
