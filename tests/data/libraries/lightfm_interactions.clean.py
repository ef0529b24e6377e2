from lightfm import LightFM
from lightfm.cross_validation import random_train_test_split
from lightfm.evaluation import auc_score
from scipy.sparse import load_npz

clicks = load_npz("clicks.npz")
train, test = random_train_test_split(clicks, test_percentage=0.2)
model = LightFM(loss="warp")
model.fit(train, epochs=20)
print(auc_score(model, test, train_interactions=train).mean())
