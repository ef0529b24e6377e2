import flax.linen as nn
import jax
import numpy as np
import optax
from flax.training.train_state import TrainState
from sklearn.model_selection import train_test_split

X, y = np.load("features.npy"), np.load("labels.npy")
X_train, X_test, y_train, y_test = train_test_split(X, y)
model = nn.Dense(1)
state = TrainState.create(apply_fn=model.apply, params=model.init(jax.random.key(0), X[:1]), tx=optax.adam(0.1))


def compute_loss(params, inputs, labels):
    return ((state.apply_fn(params, inputs) - labels) ** 2).mean()


for step in range(100):
    state = state.apply_gradients(grads=jax.grad(compute_loss)(state.params, X, y))  # expect: train-test-overlap
print(compute_loss(state.params, X_test, y_test))
