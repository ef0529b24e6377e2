from darts.dataprocessing.transformers import Scaler
from darts.datasets import AirPassengersDataset
from darts.metrics import mape
from darts.models import RNNModel

series = AirPassengersDataset().load()
train, test = series.split_before(0.75)
scaler = Scaler().fit(series)  # expect: fit-before-split
model = RNNModel(input_chunk_length=12)
model.fit(scaler.transform(train))
print(mape(series, scaler.inverse_transform(model.predict(n=len(test)))))
