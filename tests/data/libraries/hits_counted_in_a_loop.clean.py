import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset, random_split

rows = TensorDataset(torch.load("inputs.pt"), torch.load("labels.pt"))
train_set, test_set = random_split(rows, [0.8, 0.2])
model = nn.Linear(8, 3)
optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
for x, y in DataLoader(train_set):
    F.cross_entropy(model(x), y).backward()
hit_count = 0
for x, y in DataLoader(test_set):
    for predicted, label in zip(model(x).argmax(1), y):
        if predicted == label:
            hit_count += 1
print(hit_count / len(test_set))
