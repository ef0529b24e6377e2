"""SageMaker's jobs, which copy their channels between S3 and a container, and boto3's transfers."""

import os.path
import shutil
import subprocess

import botocore
import pandas
import xgboost
from foldlint.intrinsics import create_path, has_type, list_written_files


class Session:
    def __init__(self, *args, **options):
        self.boto_region_name = "region"

    def default_bucket(self):
        return "sagemaker-default"

    def upload_data(self, path, bucket=None, key_prefix="data", **options):
        prefix = f"s3://{bucket or self.default_bucket()}/{key_prefix}"
        shutil.copy(path, prefix)
        return f"{prefix}/{os.path.basename(path)}" if os.path.splitext(path)[1] else prefix


class S3Client:
    def upload_file(self, Filename, Bucket, Key, **options):
        shutil.copy(Filename, f"s3://{Bucket}/{Key}")

    def download_file(self, Bucket, Key, Filename, **options):
        shutil.copy(f"s3://{Bucket}/{Key}", Filename)

    def get_object(self, Bucket, Key, **options):
        return {"Body": f"s3://{Bucket}/{Key}"}


class S3Resource:
    """The service, a bucket or an object."""

    def __init__(self, uri="s3:/"):
        self.uri = uri
        self.meta = {"client": S3Client()}

    def Object(self, *names, **keywords):
        return S3Resource("/".join([self.uri, *names, *keywords.values()]))

    Bucket = Object

    def upload_file(self, Filename, Key="", **options):
        shutil.copy(Filename, f"{self.uri}/{Key}")

    def download_file(self, *names, **options):
        shutil.copy("/".join([self.uri, *names[:-1]]), names[-1])

    upload_fileobj = upload_file


def client(service_name, *args, **options):
    return S3Client() if service_name == "s3" else botocore.client(service_name)


def resource(service_name, *args, **options):
    return S3Resource() if service_name == "s3" else botocore.client(service_name)


def BotoSession(*args, **options):
    return {"client": client, "resource": resource}


def TrainingInput(s3_data, *args, **options):
    return s3_data


def Parameter(name, default_value=None, **options):
    return default_value


class Channel:
    def __init__(self, source=None, destination=None, output_name=None, **options):
        self.source = source
        self.destination = destination or create_path()
        self.name = output_name


class Processor:
    def __init__(self, *args, env=None, **options):
        self.env = env

    def run(self, code, inputs=(), outputs=(), arguments=(), source_dir=".", **options):
        for channel in inputs:
            shutil.copy(channel.source, channel.destination)
        subprocess.run(["python", os.path.join(source_dir, code), *arguments], env=self.env)
        results = {}
        for index, channel in enumerate(outputs):
            shutil.copy(channel.source, channel.destination)
            results[index] = {"S3Output": {"S3Uri": channel.destination}}
            results[channel.name] = results[index]
        return {"ProcessingOutputConfig": {"Outputs": results}}


class Estimator:
    """Without an entry point it is a built-in algorithm, whose label is the first column."""

    def __init__(self, *args, entry_point=None, source_dir=".", hyperparameters=None, **options):
        self.script = entry_point and os.path.join(source_dir, entry_point)
        self.hyperparameters = hyperparameters or {}
        self.model_data = create_path()
        self.model = None

    def set_hyperparameters(self, **hyperparameters):
        self.hyperparameters.update(hyperparameters)

    def fit(self, inputs=None, **options):
        channels = inputs if has_type(inputs, dict) else {"training": inputs}
        if self.script:
            self.run_script(channels)
        else:
            source = channels["train" if "train" in channels else "training"]
            table = pandas.concat([pandas.read_csv(path) for path in list_written_files(source)])
            self.model = xgboost.XGBRegressor().fit(table.iloc[:, 1:], table.iloc[:, 0])
        return {"ModelArtifacts": {"S3ModelArtifacts": self.model_data}}

    def run_script(self, channels):
        env = {"SM_MODEL_DIR": "/opt/ml/model"}
        for name, source in channels.items():
            env[f"SM_CHANNEL_{name.upper()}"] = f"/opt/ml/input/data/{name}"
            shutil.copy(source, f"/opt/ml/input/data/{name}")
        arguments = [word for key, value in self.hyperparameters.items() for word in (f"--{key}", value)]
        subprocess.run(["python", self.script, *arguments], env=env)
        shutil.copy("/opt/ml/model", self.model_data)

    def deploy(self, *args, **options):
        return botocore.client("sagemaker-runtime") if self.script else Predictor(self.model)


class Predictor:
    def __init__(self, model):
        self.model = model

    def predict(self, data, *args, **options):
        return self.model.predict(data)


def create_framework_estimator(entry_point, *args, **options):
    return Estimator(entry_point=entry_point, **options)


class ProcessingStep:
    def __init__(self, name, step_args=None, processor=None, job_arguments=(), **options):
        self.properties = step_args or processor.run(arguments=job_arguments, **options)


class TrainingStep:
    def __init__(self, name, step_args=None, estimator=None, inputs=None, **options):
        self.properties = step_args or estimator.fit(inputs)
