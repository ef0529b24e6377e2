import pandas as pd
from sklearn.model_selection import train_test_split
from sklearn.svm import SVC

from preparation import Preparation


def main():
    X = pd.read_csv("second.csv")
    y = X.pop("label")
    X = Preparation().scale_features(X)
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    model = SVC().fit(X_train, y_train)
    print(model.score(X_test, y_test))


if __name__ == "__main__":
    main()
