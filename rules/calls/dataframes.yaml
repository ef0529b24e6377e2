# The less common readers and methods of pandas, NumPy, Polars, Spark, Dask and cuDF.

pandas.read_fwf: &read { kind: read, args: [filepath_or_buffer=path] }
pandas.read_sas: *read
cudf.read_csv: *read
cudf.read_parquet: *read
pandas.read_orc: &path { kind: read, args: [path] }
pandas.read_spss: *path
dask.dataframe.read_parquet: *path
dask.dataframe.read_csv: { kind: read, args: [urlpath=path] }
pandas.read_sql_table: { kind: read, args: [table_name=path] }
polars.read_ipc: &source { kind: read, args: [source=path] }
polars.scan_ipc: *source
polars.read_json: *source
polars.read_ndjson: *source
polars.scan_ndjson: *source
polars.read_excel: *source
polars.read_avro: *source
polars.read_delta: *source
polars.scan_delta: *source
polars.read_database: { kind: read, args: [query=path] }
polars.LazyFrame: &frame { kind: table, args: [data, schema=columns], defaults: { form: frame } }
polars.from_numpy: *frame
polars.from_dict: *frame
polars.from_dicts: *frame
numpy.row_stack: { kind: concat }

table.drop_nans: &same { kind: same }
table.rechunk: *same
table.unpersist: *same
table.localCheckpoint: *same
table.infer_objects: *same
table.to_period: *same
table.to_timestamp: *same
table.to_arrow: *same
table.asc: *same
table.to_dummies: { learns: categories }
table.interpolate_by: { learns: nothing, looks_ahead: true }
table.nanvar: &statistic { kind: statistic, args: [axis] }
table.nansum: *statistic
table.kurt: *statistic
table.kurtosis: *statistic
table.sem: *statistic
table.stddev_pop: &aggregate { kind: statistic }
table.stddev_samp: *aggregate
table.variance: *aggregate
table.var_pop: *aggregate
table.var_samp: *aggregate
table.skewness: *aggregate
table.percentile_approx: *aggregate
table.approx_percentile: *aggregate
table.nancumsum: &total { kind: shift, args: [axis], defaults: { window: all, last_axis: true, adds: true } }
table.cumulative_sum: *total
table.nancumprod: &product { kind: shift, args: [axis], defaults: { window: all, last_axis: true } }
table.cumulative_prod: *product
table.rolling_kurtosis: &moving { kind: shift, args: [window_size=window] }
table.rolling_rank: *moving
table.rolling_map: { kind: shift, args: [function, window_size=window] }
