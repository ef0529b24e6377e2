import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset, random_split


class Ranker(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList([nn.Conv1d(8, 8, 3), nn.ReLU()])
        self.head = nn.Linear(8, 3)

    def forward(self, x):
        for layer in self.layers:
            x = layer(x)
        return self.head(x)

    def compute_loss(self, x, y):
        return -(F.one_hot(y) * self.head(self.layers[0](x)).log_softmax(1)).sum(1).mean()


rows = TensorDataset(torch.load("inputs.pt"), torch.load("labels.pt"))
train_set, test_set = random_split(rows, [0.8, 0.2])
model = Ranker()
for x, y in DataLoader(rows):
    model.compute_loss(x, y).backward()  # expect: train-test-overlap
print([F.cross_entropy(model.forward(x), y).item() for x, y in DataLoader(test_set)])
