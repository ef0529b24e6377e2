import evaluate
import torch
from accelerate import Accelerator
from datasets import load_dataset
from torch.utils.data import DataLoader
from transformers import AutoModelForSequenceClassification, AutoTokenizer

tokenizer = AutoTokenizer.from_pretrained("base-model")
reviews = load_dataset("reviews", split="train").map(lambda row: tokenizer(row["text"]))
parts = reviews.train_test_split(test_size=0.1)
model = AutoModelForSequenceClassification.from_pretrained("base-model")
accelerator, metric = Accelerator(), evaluate.load("accuracy")
model, train_loader, test_loader = accelerator.prepare(model, DataLoader(parts["train"]), DataLoader(parts["test"]))
for batch in train_loader:
    batch = {key: value.cuda() for key, value in batch.items()}
    accelerator.backward(model(**batch).loss)
for batch in test_loader:
    predicted, labels = accelerator.gather_for_metrics((model(**batch).logits.argmax(-1), batch["labels"]))
    metric.add_batch(predictions=predicted, references=labels)
print(metric.compute())
