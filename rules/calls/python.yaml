# Python's own library, and small helpers.

builtins.print: { kind: show }
builtins.display: { kind: show }
pprint.pprint: { kind: show }
IPython.display.display: { kind: show }
logging.*: { kind: show }
logging.getLogger: { kind: blank }
mlflow.log_metric: { kind: show }
mlflow.log_metrics: { kind: show }
wandb.log: { kind: show }

copy.copy: { kind: copy }
copy.deepcopy: { kind: copy }
functools.partial: { kind: settings }
functools.reduce: { kind: namespace, defaults: { of: reduce, called: true } }
collections.OrderedDict: { kind: namespace, defaults: { of: dict, called: true } }
collections.namedtuple: { kind: record, args: [typename, field_names=fields] }
collections.defaultdict: { kind: blank, args: [default_factory=factory] }
collections.Counter: { kind: statistic }
types.SimpleNamespace: { kind: record }
argparse.Namespace: { kind: record }
itertools.product: { kind: namespace, defaults: { of: product, called: true } }
itertools.chain: { kind: concat, defaults: { pairwise: true } }
statistics.fmean: { kind: statistic }
math.floor: { kind: same }
math.ceil: { kind: same }
tqdm.tqdm: { kind: same }
tqdm.tqdm_notebook: { kind: same }
tqdm.trange: { kind: range }

os.path.join: { kind: path }
os.path.abspath: { kind: path }
os.path.realpath: { kind: path }
os.path.normpath: { kind: path }
os.path.dirname: { kind: path, defaults: { parent: true } }
pathlib.Path: { kind: path }
datetime.date: { kind: date }
datetime.datetime: { kind: date }

random.shuffle: { kind: shuffle, defaults: { inplace: true } }
random.sample: { kind: sample, args: [k=count] }

pickle.dump: &dump { kind: write, args: [obj=data, file=path, "*", value=data, filename=path, f=path] }
pickle.load: &load { kind: load, args: [file=path, "*", filename=path, f=path] }
joblib.delayed: { kind: same }
joblib.Parallel: { kind: namespace, defaults: { of: list } }
joblib.dump: *dump
joblib.load: *load
dill.dump: *dump
dill.load: *load

importlib.import_module: { kind: system, args: [name], defaults: { does: import } }
pydoc.locate: { kind: system, args: [path=name], defaults: { does: import } }
asyncio.run: &awaited { kind: same }
asyncio.create_task: *awaited
concurrent.futures.as_completed: *awaited
ray.get: *awaited
ray.put: *awaited

# Methods of a function that a library has made a task. Those of kind `apply` call it.
function.submit: &task { kind: apply }
function.remote: *task
function.delay: *task
function.fn: *task
function.options: &configured { kind: same }
function.with_options: *configured
function.cache: *configured
