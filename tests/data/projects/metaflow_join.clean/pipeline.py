from metaflow import FlowSpec, Parameter, step
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


class RentFlow(FlowSpec):
    path = Parameter("path", default="rents.csv")

    @step
    def start(self):
        self.rents = pd.read_csv(self.path)
        self.next(self.fill, self.describe)

    @step
    def fill(self):
        rents = self.rents
        self.rents = rents.fillna(0)
        self.next(self.join)

    @step
    def describe(self):
        self.rents = self.rents / self.rents.max()
        self.next(self.join)

    @step
    def join(self, inputs):
        self.rents = inputs.fill.rents
        self.next(self.end)

    @step
    def end(self):
        rents = self.rents
        train, test = train_test_split(rents, random_state=0)
        model = Ridge().fit(train[["area"]], train["rent"])
        print(model.score(test[["area"]], test["rent"]))


if __name__ == "__main__":
    RentFlow()
