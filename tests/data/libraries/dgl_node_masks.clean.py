import dgl
import torch.nn.functional as F

graph = dgl.data.CoraGraphDataset()[0]
features, labels = graph.ndata["feat"], graph.ndata["label"]
train_mask, test_mask = graph.ndata["train_mask"], graph.ndata["test_mask"]
model = dgl.nn.GraphConv(features.shape[1], 7)
for epoch in range(100):
    F.cross_entropy(model(graph, features)[train_mask], labels[train_mask]).backward()
print((model(graph, features)[test_mask].argmax(1) == labels[test_mask]).float().mean())
