"""Lightning's command line, and the launchers that wrap a model and its loaders."""

import lightning
import tensorflow
import torch


class LightningCLI:
    def __init__(self, model_class=None, datamodule_class=None, trainer_defaults=None, run=True, **options):
        self.model = model_class()
        self.datamodule = None if datamodule_class is None else datamodule_class()
        self.trainer = lightning.Trainer(**(trainer_defaults or {}))
        if run:
            self.trainer.fit(self.model, datamodule=self.datamodule)


def pass_through(self, *values, **options):
    return values[0] if len(values) == 1 else values


class Fabric:
    def __init__(self, *args, **options):
        pass

    def launch(self, function=None, *args, **options):
        if function is not None:
            return function(self, *args, **options)

    def backward(self, loss, *args, **options):
        tensorflow.GradientTape().gradient(loss)

    def print(self, *values, **options):
        print(*values)

    log = log_dict = print
    setup = setup_module = setup_optimizers = setup_dataloaders = pass_through
    to_device = all_gather = all_reduce = pass_through


class Accelerator(Fabric):
    prepare = prepare_model = prepare_data_loader = unwrap_model = pass_through
    gather = gather_for_metrics = pad_across_processes = pass_through


def initialize(args=None, model=None, optimizer=None, model_parameters=None, training_data=None, **options):
    """`deepspeed.initialize`, whose engine stands for the model."""
    return model, optimizer, torch.utils.data.DataLoader(training_data), None


def spawn(fn, args=(), nprocs=1, **options):
    fn(0, *args)


def launch(function, args=(), num_processes=None, **options):
    function(*args)
