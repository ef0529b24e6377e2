import dagster as dg
import pandas as pd


@dg.multi_asset(outs={"owners": dg.AssetOut(), "filled": dg.AssetOut()})
def tables(context):
    rents = pd.read_csv("rents.csv")
    yield dg.Output(rents.fillna(rents.mean()), output_name="filled")  # expect: fit-before-split
    yield dg.Output(pd.read_csv("owners.csv"), output_name="owners")
