# What joins a script to its project: the command line, parameter files, paths and workflows.

argparse.ArgumentParser: { kind: parser }
typer.Option: &parameter { kind: parameter, args: [default] }
typer.Argument: *parameter
dataclasses.field: { kind: parameter, args: ["*", default] }
pydantic.Field: *parameter
typer.run: { kind: command, args: [function] }
fire.Fire: { kind: command, args: [component=function] }

yaml.safe_load: &config { kind: config, args: [stream=path] }
yaml.load: *config
yaml.full_load: *config
yaml.unsafe_load: *config
json.load: &json { kind: config, args: [fp=path], defaults: { syntax: json } }
json.loads: *json
toml.load: &toml { kind: config, args: [f=path], defaults: { syntax: toml } }
tomllib.load: *toml
tomllib.loads: *toml
tomli.load: *toml
omegaconf.OmegaConf.load: { kind: config, args: [file_=path], defaults: { references: true } }
dvc.api.params_show: { kind: config, args: [targets=path], defaults: { syntax: dvc } }
ruamel.yaml.YAML: { kind: namespace, defaults: { of: ruamel } }
ruamel.load: &ruamel { kind: config, args: [stream=path], defaults: { syntax: yaml-1.2 } }
ruamel.safe_load: *ruamel
box.Box: &wrapper { kind: same }
box.ConfigBox: *wrapper
munch.munchify: *wrapper
munch.Munch: *wrapper
easydict.EasyDict: *wrapper
omegaconf.OmegaConf.to_container: *wrapper
omegaconf.OmegaConf.to_object: *wrapper
omegaconf.OmegaConf.create: *wrapper
omegaconf.DictConfig: *wrapper
omegaconf.OmegaConf.from_cli: { kind: record }
omegaconf.OmegaConf.merge: { kind: stub, defaults: { of: hydra.merge } }
hydra.utils.to_absolute_path: { kind: path }
os.fspath: { kind: path }
os.path.expanduser: { kind: path }
pathlib.PurePath: { kind: path }

# An open file stands for its path.
gzip.open: &handle { kind: same }
bz2.open: *handle
io.open: *handle
codecs.open: *handle
fsspec.open: *handle
smart_open.open: *handle
pandas.ExcelWriter: *handle
pickle.dumps: *handle
pickle.loads: *handle
json.dumps: { kind: stub, defaults: { of: serialization.dumps } }
io.StringIO: &buffer { kind: stub, defaults: { of: serialization.open_buffer } }
io.BytesIO: *buffer
dvc.api.get_url: { kind: path }

sys.path.append: { kind: system, args: [path], defaults: { does: import-from } }
sys.path.insert: { kind: system, args: [index, path], defaults: { does: import-from } }
os.chdir: { kind: system, args: [path], defaults: { does: change-folder } }
os.getcwd: &cwd { kind: system, defaults: { does: working-folder } }
pathlib.Path.cwd: *cwd
hydra.utils.get_original_cwd: *cwd
os.path.basename: { kind: system, args: [path], defaults: { does: file-name } }
os.path.splitext: { kind: system, args: [path], defaults: { does: split-extension } }
os.getenv: &environment { kind: system, args: [key=name, default], defaults: { does: environment } }
os.environ.get: *environment
shutil.copy: &copy { kind: system, args: [src=path, dst=to], defaults: { does: copy-file } }
shutil.copy2: *copy
shutil.copyfile: *copy
shutil.copytree: *copy
shutil.move: *copy
subprocess.run: &run { kind: system, args: [args=command], defaults: { does: run-command } }
subprocess.call: *run
subprocess.check_call: *run
subprocess.check_output: *run
subprocess.Popen: *run
os.system: *run

json.dump: { kind: write, args: [obj=data, fp=path] }
numpy.savez: &archive { kind: write, args: [file=path], defaults: { archive: true } }
numpy.savez_compressed: *archive
pandas.to_pickle: { kind: write, args: [obj=data, filepath_or_buffer=path] }
table.to_hdf: &write { kind: write, args: [path_or_buf=path, key] }
table.sink_parquet: *write
cloudpickle.dump: { kind: write, args: [obj=data, file=path] }
cloudpickle.load: &load { kind: load, args: [file=path] }
keras.saving.save_model: &model { kind: write, args: [model=data, filepath=path] }
tensorflow.saved_model.save: *model
mlflow.sklearn.save_model: { kind: write, args: [sk_model=data, path] }
mlflow.sklearn.load_model: { kind: load, args: [model_uri=path] }
skops.io.dump: { kind: write, args: [obj=data, file=path] }
skops.io.load: *load
pyspark.ml.PipelineModel.load: *load
model.table: { kind: read, args: [tableName=path] }
pyspark.sql.DataFrameWriter: { kind: write, args: [data, path] }

kedro.pipeline.node: &node { kind: node, args: [func, inputs, outputs] }
kedro.pipeline.Node: *node
kedro.pipeline.pipeline: &nodes { kind: nodes, args: [nodes, "*", pipe=nodes] }
kedro.pipeline.Pipeline: *nodes
kedro.framework.project.find_pipelines: { kind: system, defaults: { does: find-pipelines } }

# What stubs call to inspect and schedule the user's code.
foldlint.intrinsics.*: { kind: system, defaults: { does: intrinsic } }
foldlint.intrinsics.compose_configuration: { kind: system, args: [path, name], defaults: { does: compose } }

hydra.utils.instantiate: &hydra-instantiate { kind: stub, defaults: { of: hydra.instantiate } }
hydra.utils.call: *hydra-instantiate
hydra.initialize: { kind: stub, defaults: { of: hydra.initialize } }
hydra.initialize_config_dir: { kind: stub, defaults: { of: hydra.initialize_config_dir } }
hydra.compose: { kind: stub, defaults: { of: hydra.compose } }
hydra.core.config_store.ConfigStore: { kind: stub, defaults: { of: hydra.ConfigStore } }
omegaconf.OmegaConf.structured: { kind: stub, defaults: { of: hydra.create_structured } }
hydra.utils.get_class: &locate { kind: system, args: [path=name], defaults: { does: import } }
hydra.utils.get_method: *locate
hydra.utils.get_object: *locate

metaflow.FlowSpec: { kind: stub, defaults: { of: metaflow.FlowSpec } }
metaflow.Parameter: { kind: stub, defaults: { of: metaflow.Parameter } }
marimo.App: { kind: stub, defaults: { of: marimo.App } }

prefect.flow: &pipelines-pipeline { kind: stub, defaults: { of: pipelines.pipeline } }
zenml.pipeline: *pipelines-pipeline
flytekit.workflow: *pipelines-pipeline
airflow.sdk.dag: *pipelines-pipeline
dagster.job: *pipelines-pipeline
dagster.graph: *pipelines-pipeline
kfp.dsl.pipeline: *pipelines-pipeline
prefect.task: { kind: stub, defaults: { of: pipelines.task } }
prefect.unmapped: { kind: stub, defaults: { of: pipelines.Unmapped } }

airflow.operators.python.PythonOperator: &airflow-pythonoperator { kind: stub, defaults: { of: airflow.PythonOperator } }
airflow.operators.python.PythonVirtualenvOperator: *airflow-pythonoperator
airflow.operators.python.ExternalPythonOperator: *airflow-pythonoperator
airflow.operators.python.BranchPythonOperator: *airflow-pythonoperator
airflow.operators.python.ShortCircuitOperator: *airflow-pythonoperator
airflow.operators.bash.BashOperator: { kind: stub, defaults: { of: airflow.BashOperator } }
airflow.operators.empty.EmptyOperator: &airflow-emptyoperator { kind: stub, defaults: { of: airflow.EmptyOperator } }
airflow.operators.dummy.DummyOperator: *airflow-emptyoperator
airflow.sdk.task: { kind: stub, defaults: { of: airflow.task } }
airflow.sdk.TaskGroup: { kind: stub, defaults: { of: airflow.TaskGroup } }
airflow.sdk.chain: { kind: stub, defaults: { of: airflow.chain } }
airflow.sdk.get_current_context: { kind: stub, defaults: { of: airflow.get_current_context } }

dagster.asset: &dagster-asset { kind: stub, defaults: { of: dagster.asset } }
dagster.multi_asset: *dagster-asset
dagster.graph_asset: *dagster-asset
dagster.AssetKey: &dagster-assetkey { kind: stub, defaults: { of: dagster.AssetKey } }
dagster.AssetIn: *dagster-assetkey
dagster.AssetDep: *dagster-assetkey
dagster.Output: &dagster-output { kind: stub, defaults: { of: dagster.Output } }
dagster.DynamicOutput: *dagster-output
dagster.op: { kind: stub, defaults: { of: dagster.op } }
dagster.load_assets_from_modules: { kind: stub, defaults: { of: dagster.load_assets_from_modules } }

kfp.dsl.component: &kubeflow-component { kind: stub, defaults: { of: kubeflow.component } }
kfp.components.create_component_from_func: *kubeflow-component
kfp.components.func_to_container_op: *kubeflow-component
kfp.dsl.Artifact: &kubeflow-artifact { kind: stub, defaults: { of: kubeflow.Artifact } }
kfp.dsl.Dataset: *kubeflow-artifact
kfp.dsl.Model: *kubeflow-artifact
kfp.dsl.get_uri: { kind: stub, defaults: { of: kubeflow.get_uri } }
kfp.dsl.importer: { kind: stub, defaults: { of: kubeflow.importer } }
kfp.dsl.ParallelFor: { kind: stub, defaults: { of: kubeflow.ParallelFor } }

sagemaker: { kind: learning }
boto3.Session: { kind: stub, defaults: { of: sagemaker.BotoSession } }
boto3.resource: { kind: stub, defaults: { of: sagemaker.resource } }
boto3.client: { kind: stub, defaults: { of: sagemaker.client } }
sagemaker.Session: &sagemaker-session { kind: stub, defaults: { of: sagemaker.Session } }
sagemaker.workflow.pipeline_context.PipelineSession: *sagemaker-session
sagemaker.inputs.TrainingInput: &sagemaker-traininginput { kind: stub, defaults: { of: sagemaker.TrainingInput } }
sagemaker.s3_input: *sagemaker-traininginput
sagemaker.workflow.parameters.ParameterString: &sagemaker-parameter { kind: stub, defaults: { of: sagemaker.Parameter } }
sagemaker.workflow.parameters.ParameterInteger: *sagemaker-parameter
sagemaker.workflow.parameters.ParameterFloat: *sagemaker-parameter
sagemaker.workflow.parameters.ParameterBoolean: *sagemaker-parameter
sagemaker.processing.ProcessingInput: &sagemaker-channel { kind: stub, defaults: { of: sagemaker.Channel } }
sagemaker.processing.ProcessingOutput: *sagemaker-channel
sagemaker.processing.ScriptProcessor: &sagemaker-processor { kind: stub, defaults: { of: sagemaker.Processor } }
sagemaker.processing.FrameworkProcessor: *sagemaker-processor
sagemaker.processing.SKLearnProcessor: *sagemaker-processor
sagemaker.processing.PyTorchProcessor: *sagemaker-processor
sagemaker.processing.XGBoostProcessor: *sagemaker-processor
sagemaker.estimator.Estimator: { kind: stub, defaults: { of: sagemaker.Estimator } }
sagemaker.estimator.SKLearn: &sagemaker-create-framework-estimator { kind: stub, defaults: { of: sagemaker.create_framework_estimator } }
sagemaker.estimator.XGBoost: *sagemaker-create-framework-estimator
sagemaker.estimator.PyTorch: *sagemaker-create-framework-estimator
sagemaker.estimator.TensorFlow: *sagemaker-create-framework-estimator
sagemaker.estimator.HuggingFace: *sagemaker-create-framework-estimator
sagemaker.workflow.steps.ProcessingStep: { kind: stub, defaults: { of: sagemaker.ProcessingStep } }
sagemaker.workflow.steps.TrainingStep: { kind: stub, defaults: { of: sagemaker.TrainingStep } }
