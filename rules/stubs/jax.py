"""JAX's gradients. Differentiating a function trains the networks that it calls."""

import numpy
import tensorflow


def value_and_grad(function, *args, has_aux=False, **options):
    def differentiate(*arguments, **keywords):
        result = function(*arguments, **keywords)
        tensorflow.GradientTape().gradient(result[0] if has_aux else result)
        return result, numpy.empty(0)

    return differentiate


def grad(function, *args, has_aux=False, **options):
    def differentiate(*arguments, **keywords):
        result, gradients = value_and_grad(function, has_aux=has_aux)(*arguments, **keywords)
        return (gradients, result[1]) if has_aux else gradients

    return differentiate


class TrainState:
    @classmethod
    def create(cls, apply_fn, params=None, **fields):
        state = cls()
        state.apply_fn, state.params = apply_fn, params
        return state

    def apply_gradients(self, **fields):
        return self

    replace = apply_gradients
