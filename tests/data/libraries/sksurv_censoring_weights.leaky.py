from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sksurv.datasets import load_whas500
from sksurv.ensemble import RandomSurvivalForest
from sksurv.metrics import concordance_index_ipcw

X, y = load_whas500()
X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
scaler = StandardScaler().fit(X)  # expect: fit-before-split
model = RandomSurvivalForest().fit(scaler.transform(X_train), y_train)
print(concordance_index_ipcw(y_train, y_test, model.predict(scaler.transform(X_test)))[0])
