"""Loaders that give the predefined parts of a data set."""

import datasets
import numpy
import torch


def load_molecule_net(*args, **options):
    """DeepChem's `load_tox21` and the others give tasks, three parts and transformers."""
    parts = [torch.utils.data.TensorDataset(numpy.empty(0)) for _ in ("train", "valid", "test")]
    return numpy.empty(0), parts, numpy.empty(0)


def load_tensorflow_dataset(name, split=None, with_info=False, **options):
    parts = datasets.load_dataset(name) if split is None else datasets.load_dataset(name, split=split)
    return (parts, numpy.empty(0)) if with_info else parts
