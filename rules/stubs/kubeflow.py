"""Kubeflow Pipelines' Python components, which pass artifacts by path."""

from foldlint.intrinsics import create_path, get_parameters, has_type


def get_uri(*args, **options):
    return create_path()


class Artifact:
    def __init__(self, name=None, uri=None, metadata=None):
        self.path = uri or create_path()
        self.uri = self.path
        self.metadata = {}

    def log_metric(self, metric, value):
        print(value)


def importer(artifact_uri, *args, **options):
    return Task({"artifact": Artifact(uri=artifact_uri)}, None)


class Outputs:
    def __init__(self, artifacts, result):
        self.artifacts = artifacts
        self.result = result

    def __getitem__(self, name):
        if name in self.artifacts:
            return self.artifacts[name]
        return self.result if name == "Output" else getattr(self.result, name)


class Task:
    def __init__(self, artifacts, result):
        self.outputs = Outputs(artifacts, result)
        self.output = list(artifacts.values())[0] if artifacts else result

    def __getattr__(self, setting):
        """Methods such as `after` and `set_cpu_limit` return the task."""
        return lambda *args, **options: self


class Component:
    def __init__(self, function):
        self.python_func = function

    def __call__(self, *args, **kwargs):
        parameters = get_parameters(self.python_func)
        inputs = [name for name in parameters if parameters[name] not in ("Output", "OutputPath")]
        arguments = {**dict(zip(inputs, args)), **kwargs}
        artifacts = {}
        for name, annotation in parameters.items():
            if annotation in ("Output", "OutputPath"):
                artifacts[name] = Artifact()
                arguments[name] = artifacts[name]
            if annotation in ("InputPath", "OutputPath", "str") and name in arguments:
                if has_type(arguments[name], Artifact):
                    arguments[name] = arguments[name].path
        return Task(artifacts, self.python_func(**arguments))


def component(func=None, *args, **options):
    return Component if func is None else Component(func)


class ParallelFor:
    def __init__(self, items, **options):
        self.items = items

    def __enter__(self):
        return next(iter(self.items))
