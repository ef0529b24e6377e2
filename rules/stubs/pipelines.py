"""Orchestrators whose pipeline is a function that calls its steps, such as Prefect and ZenML."""

from foldlint.intrinsics import add_entry_point, get_name, get_parameters, has_type


def pipeline(function=None, **options):
    return add_entry_point if function is None else add_entry_point(function)


class Unmapped:
    def __init__(self, value):
        self.value = value


def select_item(argument, index):
    if has_type(argument, Unmapped):
        return argument.value
    return argument[index] if has_type(argument, list) else argument


class Task:
    def __init__(self, function):
        self.fn = function
        self.__name__ = get_name(function)

    def __call__(self, *args, wait_for=None, return_state=False, **kwargs):
        return self.fn(*args, **kwargs)

    submit = __call__
    delay = __call__

    def with_options(self, **options):
        return self

    def map(self, *args, wait_for=None, return_state=False, **kwargs):
        arguments = {**dict(zip(get_parameters(self.fn), args)), **kwargs}
        mapped = [name for name, value in arguments.items() if not has_type(value, Unmapped)][0]
        results = []
        for index, item in enumerate(arguments[mapped]):
            selected = {name: select_item(value, index) for name, value in arguments.items()}
            results.append(self.fn(**{**selected, mapped: item}))
        return results


def task(function=None, **options):
    if function is None:
        return task
    parameters = get_parameters(function)
    # Only a function binds to the instance of a class.
    return function if "self" in parameters or "cls" in parameters else Task(function)
