from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler


def prepare_parts(features, labels):
    x_train, x_test, y_train, y_test = train_test_split(features, labels)
    scaler = StandardScaler()
    x_train = scaler.fit_transform(x_train)
    x_test = scaler.transform(x_test)
    return x_train, x_test, y_train, y_test
# status: no-score
