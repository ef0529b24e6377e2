from sklearn.preprocessing import StandardScaler


def standardize(features):
    return StandardScaler().fit_transform(features)  # expect: fit-before-split
