"""Hyperopt and Keras Tuner."""

import foldlint
import numpy


class Trials:
    def __init__(self, *args, **options):
        self.results = self.trials = self.best_trial = self.argmin = foldlint.create_unknown()

    def losses(self):
        return [get_loss(result) for result in self.results]


def get_loss(result):
    return result["loss"] if isinstance(result, dict) else result


def fmin(fn, space, algo=None, max_evals=None, timeout=None, loss_threshold=None, trials=None, *args, **options):
    results = []
    for _ in range(foldlint.create_unknown()):
        results.append(fn(space))
    best = min(results, key=get_loss)
    parameters = numpy.argmin(get_loss(best))
    if trials is not None:
        trials.results = [best]
        trials.best_trial = {"result": best, "misc": parameters}
        trials.trials = [trials.best_trial]
        trials.argmin = parameters
    return parameters


class HyperModel:
    def __init__(self, build):
        self.build = build


class Tuner(foldlint.GenericSearch):
    def __init__(self, hypermodel=None, *args, **options):
        self.hypermodel = HyperModel(hypermodel) if callable(hypermodel) else hypermodel

    def search(self, *args, **options):
        self.fit(*args, **options)

    def get_best_models(self, num_models=1):
        return [self]

    def get_best_hyperparameters(self, num_trials=1):
        return [self.best_params_]

    def results_summary(self, *args, **options):
        print(self.best_score_)

    def search_space_summary(self, *args, **options):
        pass
