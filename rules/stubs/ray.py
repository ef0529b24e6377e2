"""Ray Train and Ray Tune call the user's function, which reports its scores."""

import functools

import ray

session = {"datasets": {}, "metrics": None}


def get_dataset_shard(dataset_name=None):
    return session["datasets"][dataset_name]


def report(metrics=None, checkpoint=None, **values):
    session["metrics"] = [metrics, values]


def with_parameters(trainable, **parameters):
    return functools.partial(trainable, **parameters)


class Trainer:
    def __init__(self, train_loop_per_worker, train_loop_config=None, datasets=None, **options):
        self.function, self.config, self.datasets = train_loop_per_worker, train_loop_config, datasets

    def __call__(self, config):
        session["datasets"] = self.datasets
        self.function(config)
        return session["metrics"]

    def fit(self):
        return self(self.config)


def run(run_or_experiment, *args, **options):
    return ray.tune.run_experiments(lambda config: [run_or_experiment(config), session["metrics"]])


class Tuner:
    def __init__(self, trainable=None, **options):
        self.trainable = trainable

    def fit(self):
        return run(self.trainable)
