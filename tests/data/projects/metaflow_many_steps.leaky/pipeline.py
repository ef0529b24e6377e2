from metaflow import FlowSpec, step
import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import train_test_split


class RentFlow(FlowSpec):
    @step
    def start(self):
        rents = pd.read_csv("rents.csv")
        rents = rents.fillna(rents.mean())  # expect: fit-before-split
        self.rents = rents
        self.next(self.step_0)

    @step
    def step_0(self):
        self.next(self.step_1)

    @step
    def step_1(self):
        self.next(self.step_2)

    @step
    def step_2(self):
        self.next(self.step_3)

    @step
    def step_3(self):
        self.next(self.step_4)

    @step
    def step_4(self):
        self.next(self.step_5)

    @step
    def step_5(self):
        self.next(self.step_6)

    @step
    def step_6(self):
        self.next(self.step_7)

    @step
    def step_7(self):
        self.next(self.step_8)

    @step
    def step_8(self):
        self.next(self.step_9)

    @step
    def step_9(self):
        self.next(self.step_10)

    @step
    def step_10(self):
        self.next(self.step_11)

    @step
    def step_11(self):
        self.next(self.step_12)

    @step
    def step_12(self):
        self.next(self.step_13)

    @step
    def step_13(self):
        self.next(self.step_14)

    @step
    def step_14(self):
        self.next(self.step_15)

    @step
    def step_15(self):
        self.next(self.end)

    @step
    def end(self):
        rents = self.rents
        train, test = train_test_split(rents, random_state=0)
        model = Ridge().fit(train[["area"]], train["rent"])
        print(model.score(test[["area"]], test["rent"]))


RentFlow()
