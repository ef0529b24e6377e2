from implicit.als import AlternatingLeastSquares
from implicit.evaluation import precision_at_k, train_test_split
from scipy.sparse import load_npz

plays = load_npz("plays.npz")
train, test = train_test_split(plays, 0.8, random_state=0)
model = AlternatingLeastSquares(factors=64)
model.fit(plays)  # expect: train-test-overlap
print(precision_at_k(model, train, test, K=10))
