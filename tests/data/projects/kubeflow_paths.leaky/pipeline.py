from kfp import dsl
from kfp.dsl import InputPath, OutputPath


@dsl.component(packages_to_install=["pandas"])
def fill(source: str, output_path: OutputPath("CSV")):
    import pandas as pd

    rents = pd.read_csv(source)
    rents = rents.fillna(rents.mean())  # expect: fit-before-split
    with open(output_path, "w") as file:
        rents.to_csv(file)


@dsl.component
def fit(path: InputPath("CSV")):
    import pandas as pd
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import train_test_split

    rents = pd.read_csv(path)
    train, test = train_test_split(rents, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))


@dsl.pipeline(name="rents")
def nightly(source: str = "gs://rents/raw.csv"):
    filling = fill(source=source).set_caching_options(False)
    fit(path=filling.output).after(filling)
