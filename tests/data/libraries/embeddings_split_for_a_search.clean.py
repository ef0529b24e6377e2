import keras
import numpy as np
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.svm import SVC

encoder = keras.Sequential([keras.layers.Dense(32)])
embeddings = encoder(np.load("images.npy"))
X_train, X_test, y_train, y_test = train_test_split(embeddings, np.load("labels.npy"))
search = GridSearchCV(SVC(), {"C": [1, 10]}).fit(X_train, y_train)
print(search.score(X_test, y_test))
