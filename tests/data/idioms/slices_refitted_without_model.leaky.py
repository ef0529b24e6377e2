from sklearn.preprocessing import MinMaxScaler


def prepare(readings):
    cut = int(0.8 * len(readings))
    scaler = MinMaxScaler()
    train = scaler.fit_transform(readings[:cut])
    test = scaler.fit_transform(readings[cut:])  # expect: fit-on-test
    return train, test
