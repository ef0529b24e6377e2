"""Airflow's tasks, which run in the order of their dependencies and exchange values through XCom."""

import copy
import subprocess

from foldlint.intrinsics import (
    create_gap,
    get_name,
    get_parameters,
    has_type,
    order_tasks,
    schedule_task,
)

# The pushed values by task and key, and the last one by key.
xcoms = {}
latest = {}
# The tasks of the innermost open `TaskGroup`.
current = {"tasks": []}


def pull(task_id, key):
    # A task group adds a prefix to the ID.
    values = latest if task_id is None else xcoms.get(task_id.split(".")[-1], {})
    if key in values:
        return copy.deepcopy(values[key])
    return create_gap("no earlier task was found to push this XCom")


def list_tasks(value):
    """The tasks that `value` is, contains, or is an output of."""
    if has_type(value, XComArg):
        return [value.operator]
    if has_type(value, TaskGroup):
        return value.tasks
    if has_type(value, dict):
        return list_tasks(list(value.values()))
    if has_type(value, list):
        return [task for item in value for task in list_tasks(item)]
    return [value]


def resolve(value):
    if has_type(value, XComArg):
        return value.resolve()
    if has_type(value, dict):
        return {key: resolve(item) for key, item in value.items()}
    if has_type(value, list):
        return [resolve(item) for item in value]
    return value


def chain(*tasks):
    for earlier, later in zip(tasks, tasks[1:]):
        order_tasks(list_tasks(earlier), list_tasks(later))


class Node:
    def set_downstream(self, other):
        chain(self, other)
        return other

    def set_upstream(self, other):
        chain(other, self)
        return other

    def __rrshift__(self, other):
        chain(other, self)
        return self

    def __rlshift__(self, other):
        chain(self, other)
        return self

    __rshift__ = set_downstream
    __lshift__ = set_upstream


class TaskGroup(Node):
    def __init__(self, *args, **options):
        self.tasks = []

    def __enter__(self):
        self.outer_tasks = current["tasks"]
        current["tasks"] = self.tasks
        return self

    def __exit__(self, *exception):
        self.outer_tasks.extend(self.tasks)
        current["tasks"] = self.outer_tasks


class XComArg(Node):
    def __init__(self, operator, key=None):
        self.operator = operator
        self.key = key

    def __getitem__(self, key):
        return XComArg(self.operator, key)

    def resolve(self):
        result = copy.deepcopy(self.operator.result)
        return result if self.key is None else result[self.key]


class TaskInstance:
    def __init__(self, task_id):
        self.task_id = task_id
        xcoms[task_id] = {}

    def xcom_push(self, key, value, **options):
        xcoms[self.task_id][key] = value
        latest[key] = value

    def xcom_pull(self, task_ids=None, dag_id=None, key="return_value", **options):
        if has_type(task_ids, list):
            return [pull(task_id, key) for task_id in task_ids]
        return pull(task_ids, key)


def get_current_context():
    return latest["<context>"]


class PythonOperator(Node):
    def __init__(self, task_id, python_callable, op_args=(), op_kwargs=None, **options):
        self.task_id = task_id
        self.function = python_callable
        self.args = op_args
        self.kwargs = op_kwargs or {}
        self.output = XComArg(self)
        order_tasks(list_tasks([self.args, self.kwargs]), self)
        current["tasks"].append(self)
        schedule_task(self)

    def execute(self):
        instance = TaskInstance(self.task_id)
        context = {"ti": instance, "task_instance": instance}
        latest["<context>"] = context
        parameters = get_parameters(self.function)
        passed = {key: context[key] for key in context if key in parameters or "**" in parameters}
        self.result = self.function(*resolve(self.args), **passed, **resolve(self.kwargs))
        instance.xcom_push("return_value", self.result)
        return self.result


class BashOperator(Node):
    def __init__(self, task_id, bash_command, env=None, cwd=".", **options):
        self.command = bash_command
        self.env = env
        self.cwd = cwd
        current["tasks"].append(self)
        schedule_task(self)

    def execute(self):
        subprocess.run(self.command, env=self.env, cwd=self.cwd)


class EmptyOperator(Node):
    def __init__(self, *args, **options):
        pass


class DecoratedTask:
    def __init__(self, function, task_id, fixed=None):
        self.function = function
        self.task_id = task_id or get_name(function)
        self.fixed = fixed or {}

    def __call__(self, *args, **kwargs):
        return PythonOperator(self.task_id, self.function, args, {**self.fixed, **kwargs}).output

    def override(self, task_id=None, **options):
        return DecoratedTask(self.function, task_id or self.task_id, self.fixed)

    def partial(self, **fixed):
        return DecoratedTask(self.function, self.task_id, fixed)

    def expand(self, **mapped):
        name = list(mapped)[0]

        def run_each(**kwargs):
            return [self.function(**{**kwargs, name: item}) for item in kwargs[name]]

        return PythonOperator(self.task_id, run_each, (), {**self.fixed, **mapped}).output


class TaskDecorator:
    """`@task`, and its variants such as `@task.virtualenv`."""

    def __call__(self, function=None, task_id=None, **options):
        if function is None:
            return lambda function: DecoratedTask(function, task_id)
        return DecoratedTask(function, task_id)

    def __getattr__(self, variant):
        return self


task = TaskDecorator()
