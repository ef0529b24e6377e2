import csv

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC


def read_reviews(path):
    texts, stars = [], []
    with open(path) as file:
        for record in csv.DictReader(file):
            texts.append(record["text"])
            stars.append(record["stars"])
    return texts, stars


train_texts, train_stars = read_reviews("train.csv")
test_texts, test_stars = read_reviews("test.csv")
tfidf = TfidfVectorizer().fit(train_texts + test_texts)  # expect: fit-before-split
model = LinearSVC().fit(tfidf.transform(train_texts), train_stars)
print(model.score(tfidf.transform(test_texts), test_stars))
