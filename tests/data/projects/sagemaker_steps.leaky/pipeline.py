from sagemaker.inputs import TrainingInput
from sagemaker.processing import ProcessingInput, ProcessingOutput
from sagemaker.sklearn.estimator import SKLearn
from sagemaker.sklearn.processing import SKLearnProcessor
from sagemaker.workflow.steps import ProcessingStep, TrainingStep

filling = ProcessingStep(
    name="fill",
    processor=SKLearnProcessor(framework_version="1.2-1", role="trainer"),
    code="code/fill.py",
    inputs=[ProcessingInput(source="s3://rents/raw", destination="/opt/ml/processing/input")],
    outputs=[ProcessingOutput(output_name="filled", source="/opt/ml/processing/filled")],
)
filled = filling.properties.ProcessingOutputConfig.Outputs["filled"].S3Output.S3Uri
estimator = SKLearn("fit.py", source_dir="code", hyperparameters={"alpha": 1})
TrainingStep(name="fit", estimator=estimator, inputs={"train": TrainingInput(s3_data=filled)})
