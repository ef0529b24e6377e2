import marimo

app = marimo.App(width="medium")

with app.setup:
    import pandas as pd
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import train_test_split


@app.cell(hide_code=True)
def _(filled):
    train, test = train_test_split(filled, random_state=0)
    model = Ridge().fit(train[["area"]], train["rent"])
    print(model.score(test[["area"]], test["rent"]))
    return


@app.function
def fill(rents):
    return rents.fillna(rents.mean())  # expect: fit-before-split


@app.cell
def _():
    filled = fill(pd.read_csv("rents.csv"))
    return (filled,)


if __name__ == "__main__":
    app.run()
