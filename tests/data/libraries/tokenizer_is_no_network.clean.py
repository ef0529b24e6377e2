import pandas as pd
import torch
from sklearn.metrics import f1_score
from sklearn.model_selection import train_test_split
from transformers import BertForSequenceClassification, BertTokenizer

posts = pd.read_csv("posts.csv")
train, test = train_test_split(posts)
tokenizer = BertTokenizer.from_pretrained("base-model")
model = BertForSequenceClassification.from_pretrained("base-model")
optimizer = torch.optim.AdamW(model.parameters())
rows = train
loss, logits = model(tokenizer(rows["text"])["input_ids"], labels=torch.tensor(rows["spam"]))
loss.backward()
print(f1_score(test["spam"], model(**tokenizer(test["text"]))[0].argmax(1)))
