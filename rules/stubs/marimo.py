"""marimo's cells, which run in the order of the variables that they take and return."""

from foldlint.intrinsics import get_parameters, list_returned_names, order_tasks, schedule_task

variables = {}


class Cell:
    def __init__(self, function):
        self.function = function
        self.references = list(get_parameters(function))
        self.definitions = list_returned_names(function)
        order_tasks(self.references, self)
        order_tasks(self, self.definitions)
        schedule_task(self)

    def execute(self):
        result = self.function(**{name: variables[name] for name in self.references})
        for index, name in enumerate(self.definitions):
            variables[name] = result[index]


class App:
    def __init__(self, *args, **options):
        self.setup = None

    def cell(self, function=None, disabled=False, **options):
        if disabled:
            return lambda function: function
        return Cell if function is None else Cell(function)

    def function(self, definition=None, **options):
        return self.function if definition is None else definition

    class_definition = function

    def run(self, *args, **options):
        pass

    _unparsable_cell = run
