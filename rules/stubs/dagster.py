"""Dagster's assets, which get the assets that their parameters name, and its ops."""

import copy

from foldlint.intrinsics import get_name, get_parameters, has_type, order_tasks, schedule_task

materialized = {}


def AssetKey(key=None, *others, **options):
    """An asset is identified by the last part of its key."""
    return key[-1] if has_type(key, list) else key


class Output:
    def __init__(self, value=None, output_name="result", **options):
        self.value = value
        self.name = output_name


def list_outputs(result, names):
    """The value of each output in `names`, from what the function returned or yielded."""
    if has_type(result, Output):
        return [result.value]
    if has_type(result, list):
        yielded = [item for item in result if has_type(item, Output)]
        named = {item.name: item.value for item in yielded}
        if len(names) > 1 and names[0] in named:
            return [named[name] for name in names]
        if yielded:
            return [item.value for item in yielded]
    return result if len(names) > 1 else [result]


class Asset:
    def __init__(self, function, names, ins, deps):
        self.function = function
        self.names = names
        self.inputs = {name: ins.get(name, None) or name for name in get_parameters(function)}
        order_tasks([*self.inputs.values(), *deps], self)
        order_tasks(self, names)
        schedule_task(self)

    def __call__(self, *args, **kwargs):
        return self.function(*args, **kwargs)

    def execute(self):
        arguments = {}
        for parameter, key in self.inputs.items():
            if key in materialized:
                arguments[parameter] = copy.deepcopy(materialized[key])
        outputs = list_outputs(self.function(**arguments), self.names)
        for name, value in zip(self.names, outputs):
            materialized[name] = value
        return outputs


def asset(function=None, name=None, key=None, ins=None, deps=(), outs=None, **options):
    def define(function):
        names = list(outs) if outs else [AssetKey(key) or name or get_name(function)]
        return Asset(function, names, ins or {}, deps)

    return define if function is None else define(function)


def load_assets_from_modules(modules, **options):
    # A module is only interpreted once one of its names is used.
    return [module.__name__ for module in modules]


class Op:
    def __init__(self, function, names):
        self.function = function
        self.names = names

    def __call__(self, *args, **kwargs):
        inputs = [name for name in get_parameters(self.function) if name not in ("context", "config")]
        arguments = {name: copy.deepcopy(value) for name, value in zip(inputs, args)}
        outputs = list_outputs(self.function(**arguments, **kwargs), self.names)
        return outputs if len(self.names) > 1 else outputs[0]

    def alias(self, *args, **options):
        return self

    configured = alias
    tag = alias


def op(function=None, out=None, **options):
    names = list(out) if has_type(out, dict) else ["result"]
    return (lambda function: Op(function, names)) if function is None else Op(function, names)
