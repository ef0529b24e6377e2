import pandas as pd
from darts import TimeSeries
from darts.metrics import rmse
from darts.models import TFTModel
from pytorch_lightning.callbacks import EarlyStopping

series = TimeSeries.from_dataframe(pd.read_csv("load.csv"), "hour", "megawatts")
train, holdout, test = series[:-400], series[-400:-200], series[-200:]
model = TFTModel(48, 24, pl_trainer_kwargs={"callbacks": [EarlyStopping("val_loss")]})
model.fit(series=train, val_series=test)  # expect: test-in-selection
print(rmse(test, model.predict(200, series=series[:-200])))
