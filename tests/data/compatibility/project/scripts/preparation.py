from sklearn.preprocessing import StandardScaler


class Preparation:
    def scale_features(self, features):
        return StandardScaler().fit_transform(features)
