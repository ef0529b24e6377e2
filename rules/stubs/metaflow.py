"""Metaflow runs a flow when its class is instantiated."""

import copy

from foldlint.intrinsics import create_option, get_name, get_parameters, repeat_while_true


def Parameter(name, default=None, **options):
    return create_option(name, default)


class Inputs:
    """The branches that reach a join step, also by the name of their last step."""

    def __init__(self, branches):
        self.branches = branches
        for branch in branches:
            setattr(self, branch._step_name, branch)

    def __iter__(self):
        return iter(self.branches)

    def __getitem__(self, index):
        return self.branches[index]


class FlowSpec:
    def __init__(self):
        self._run_from("start")

    def _run_from(self, name):
        self._next_name = name
        repeat_while_true(self._run_next_step)

    def _run_next_step(self):
        name, self._next_name = self._next_name, None
        if name is None:
            return False
        self._step_name = name
        getattr(self, name)()
        return True

    def next(self, *steps, foreach=None, condition=None, **options):
        if condition is not None:
            self._run_from(get_name(steps[0][getattr(self, condition)]))
        elif foreach is not None:
            self._join([self._run_branch(steps[0], item) for item in getattr(self, foreach)])
        elif len(steps) > 1:
            self._join([self._run_branch(step, None) for step in steps])
        elif len(get_parameters(steps[0])) > 1:
            self._join_name = get_name(steps[0])
        else:
            self._next_name = get_name(steps[0])

    def _run_branch(self, step, item):
        branch = copy.copy(self)
        branch.input = item
        branch._run_from(get_name(step))
        return branch

    def _join(self, branches):
        self._step_name = branches[0]._join_name
        getattr(self, self._step_name)(Inputs(branches))

    def merge_artifacts(self, inputs, exclude=(), include=None):
        assigned = vars(self)
        for branch in inputs.branches:
            for name, value in vars(branch).items():
                if name not in assigned and name not in exclude:
                    setattr(self, name, value)
