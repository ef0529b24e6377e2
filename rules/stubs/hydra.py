"""Hydra and OmegaConf."""

import copy
import functools
import pydoc

import optuna
from foldlint.intrinsics import add_entry_point, call_at_return, compose_configuration, has_type

RESERVED_KEYS = ("_target_", "_partial_", "_recursive_", "_convert_", "_args_")
state = {"config_path": None}
stored_nodes = {}


def instantiate_node(node):
    if has_type(node, list):
        return [instantiate_node(item) for item in node]
    if not has_type(node, dict):
        return node
    if "_target_" in node:
        return call_target(node, ())
    return {key: instantiate_node(value) for key, value in node.items()}


def call_target(node, args):
    arguments = {}
    for key, value in node.items():
        if key not in RESERVED_KEYS:
            arguments[key] = instantiate_node(value) if node.get("_recursive_", True) else value
    target = node["_target_"]
    if not callable(target):
        target = pydoc.locate(target)
    args = args or instantiate_node(node.get("_args_", []))
    if node.get("_partial_", False):
        return functools.partial(target, *args, **arguments)
    return target(*args, **arguments)


def instantiate(config, *args, **overrides):
    if has_type(config, None) or has_type(config, list):
        return instantiate_node(config)
    if not has_type(config, dict):
        return config(*args, **overrides)
    node = {**config, **overrides}
    return call_target(node, args) if "_target_" in node else instantiate_node(node)


def sweep(task, returns_test_score):
    """A sweeper plugin runs `task` for each trial, and keeps the best of its results."""

    def run_trials():
        study = optuna.create_study()
        call_at_return(task, lambda: study.optimize(lambda trial: task()))
        # The best validation score is not a result.
        if returns_test_score:
            print(study.best_value)

    return add_entry_point(run_trials)


class ConfigStore:
    @staticmethod
    def instance():
        return ConfigStore()

    def store(self, name, node, group=None, **options):
        if group is None:
            stored_nodes[name] = node


def create_structured(node):
    return node() if callable(node) else node


def load_stored(name):
    """A structured config that has no YAML file."""
    return create_structured(stored_nodes[name]) if name in stored_nodes else None


def initialize(config_path=".", **options):
    state["config_path"] = config_path


def initialize_config_dir(config_dir, **options):
    state["config_path"] = config_dir


def compose(config_name=None, overrides=(), **options):
    return compose_configuration(state["config_path"], config_name, overrides=overrides)


def merge_nodes(base, other):
    if not has_type(base, dict) or not has_type(other, dict):
        return other
    merged = copy.copy(base)
    for key, value in other.items():
        merged[key] = merge_nodes(base.get(key, None), value)
    return merged


def merge(first, *others):
    for other in others:
        first = merge_nodes(first, other)
    return first
