"{name}_table":
  type: pandas.CSVDataset
  filepath: data/{name}.csv
