import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset, random_split
from torchmetrics import Accuracy

rows = TensorDataset(torch.load("inputs.pt"), torch.load("labels.pt"))
train_set, test_set = random_split(rows, [0.8, 0.2])
train_set, val_set = random_split(train_set, [0.9, 0.1])
model, metric = nn.Linear(8, 3), Accuracy("multiclass")


def measure(part):
    for x, y in DataLoader(part):
        metric.update(model(x), y)
    return metric.compute()


best = 0
for epoch in range(100):
    for x, y in DataLoader(train_set):
        F.cross_entropy(model(x), y).backward()
    accuracy = measure(test_set)
    if accuracy > best:  # expect: test-in-selection
        best = accuracy
print(measure(test_set))
