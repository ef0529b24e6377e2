import os

import torch
import torch.nn.functional as F
from torch import nn
from torch.utils.data import DataLoader, TensorDataset, random_split
from PIL import Image


class Photos(torch.utils.data.Dataset):
    def __init__(self, part):
        self.paths = [os.path.join(part, name) for name in os.listdir(part)]

    def __len__(self):
        return len(self.paths)

    def __getitem__(self, index):
        return Image.open(self.paths[index]), len(self.paths[index])


def run_worker(rank, checkpoint):
    model = nn.Linear(8, 3)
    model.load_state_dict(torch.load(checkpoint))
    model = nn.parallel.DistributedDataParallel(model)
    for x, y in DataLoader(Photos("train")):
        logits = model(x)
        F.cross_entropy(logits, y).backward()
        print((logits.argmax(1) == y).float().mean())
    for x, y in DataLoader(Photos("train")):
        print(F.cross_entropy(model.module(x), y))  # expect: no-holdout


torch.multiprocessing.spawn(run_worker, args=("start.pt",))
