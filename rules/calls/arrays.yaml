# pandas, NumPy, SciPy and Polars. Their methods are in `table.yaml`.

pandas.read_csv: &read { kind: read, args: [filepath_or_buffer=path, "*", usecols=columns, names=columns, index_col=index, source=path, io=path] }
pandas.read_table: *read
pandas.read_excel: { kind: read, args: [io=path, sheet_name, "*", usecols=columns, names=columns, index_col=index] }
pandas.read_parquet: { kind: read, args: [path, engine, columns] }
pandas.read_feather: { kind: read, args: [path, columns] }
pandas.read_json: { kind: read, args: [path_or_buf=path] }
pandas.read_pickle: { kind: read, args: [filepath_or_buffer=path] }
pandas.read_hdf: { kind: read, args: [path_or_buf=path, key] }
pandas.read_sql: &query { kind: read, args: [sql=path, con, index_col=index] }
pandas.read_sql_query: *query
pandas.read_stata: { kind: read, args: [filepath_or_buffer=path, "*", index_col=index] }
polars.read_csv: &source { kind: read, args: [source=path] }
polars.read_parquet: *source
polars.scan_csv: *source
polars.scan_parquet: *source
yfinance.download: &prices { kind: read, defaults: { temporal: true } }
pandas_datareader.DataReader: *prices
pandas_datareader.get_data_yahoo: *prices
pandas_datareader.get_data_fred: *prices
pandas_datareader.get_data_stooq: *prices
FinanceDataReader.DataReader: *prices
quandl.get: *prices
nasdaqdatalink.get: *prices
yfinance.Ticker: { kind: namespace, defaults: { of: yfinance } }
yfinance.history: { kind: read, defaults: { temporal: true, random: true } }
PIL.Image.open: { kind: read, args: [fp=path], defaults: { returns: array } }
csv.DictReader: { kind: read, args: [f=path], defaults: { returns: array } }
cv2.imread: { kind: read, args: [filename=path], defaults: { returns: array } }
numpy.load: { kind: read, args: [file=path], defaults: { returns: array, may_be_archive: true } }
numpy.loadtxt: &text { kind: read, args: [fname=path], defaults: { returns: array } }
numpy.genfromtxt: *text
scipy.sparse.load_npz: { kind: read, args: [file=path], defaults: { returns: array } }
numpy.save: { kind: write, args: [file=path, arr=data], defaults: { extension: .npy } }
numpy.savetxt: { kind: write, args: [fname=path, X=data] }
scipy.sparse.save_npz: { kind: write, args: [file=path, matrix=data], defaults: { extension: .npz } }

pandas.DataFrame: &frame { kind: table, args: [data, index, columns], defaults: { form: frame } }
pandas.from_dict: { kind: table, args: [data, orient, dtype, columns], defaults: { form: frame } }
pandas.from_records: { kind: table, args: [data, index, exclude, columns], defaults: { form: frame } }
polars.DataFrame: { kind: table, args: [data, schema=columns], defaults: { form: frame } }
polars.from_pandas: { kind: table, args: [data], defaults: { form: frame } }
pandas.Series: { kind: table, defaults: { form: series } }
polars.Series: { kind: table, args: [name, values=data], defaults: { form: series } }
numpy.array: &array { kind: table }
numpy.asarray: *array
numpy.matrix: *array
numpy.float32: *array
numpy.stack: *array
scipy.sparse.csr_matrix: *array

pandas.concat: { kind: concat, args: [objs=data, axis] }
polars.concat: { kind: concat, args: [items=data, "*", how=axis] }
numpy.concatenate: { kind: concat, args: [arrays=data, axis] }
numpy.concat: { kind: concat, args: [arrays=data, axis] }
numpy.append: { kind: concat, args: [arr, values, axis], defaults: { pairwise: true } }
numpy.union1d: { kind: concat, defaults: { pairwise: true } }
numpy.vstack: &down { kind: concat }
numpy.r_: *down
scipy.sparse.vstack: *down
numpy.hstack: { kind: concat, defaults: { axis: 1, flat: true } }
numpy.column_stack: &across { kind: concat, defaults: { axis: 1 } }
numpy.c_: *across
scipy.sparse.hstack: *across
numpy.split: { kind: partition, args: [indices_or_sections=sizes, axis] }

numpy.arange: { kind: range }
numpy.zeros: &blank { kind: blank }
numpy.ones: *blank
numpy.empty: *blank
numpy.zeros_like: *blank
numpy.ones_like: *blank
numpy.empty_like: *blank
numpy.linspace: *blank
numpy.logspace: *blank
numpy.meshgrid: *blank
numpy.full: { kind: blank, defaults: { fills: true } }
numpy.convolve: &convolve { learns: nothing, looks_ahead: true, args: [v, mode=method], defaults: { method: full } }
scipy.signal.convolve: *convolve
scipy.signal.fftconvolve: *convolve
pandas.api.indexers.FixedForwardWindowIndexer: { kind: settings }
numpy.linalg.norm: { kind: statistic, args: [ord, axis] }
numpy.lib.stride_tricks.sliding_window_view: { kind: dataset, defaults: { temporal: true, bare: true } }

numpy.random.default_rng: &generator { kind: namespace, defaults: { of: numpy.random } }
numpy.random.RandomState: *generator
numpy.random.rand: &noise { kind: noise, args: [size] }
numpy.random.randn: *noise
numpy.random.random: *noise
numpy.random.random_sample: *noise
numpy.random.standard_normal: *noise
numpy.random.normal: &drawn { kind: noise, args: [loc, scale, size] }
numpy.random.uniform: *drawn
numpy.random.randint: *drawn
numpy.random.integers: *drawn
numpy.random.binomial: *drawn
numpy.random.multivariate_normal: *drawn
numpy.random.gamma: *drawn
numpy.random.beta: *drawn
numpy.random.lognormal: *drawn
numpy.random.poisson: &rate { kind: noise, args: [lam, size] }
numpy.random.exponential: *rate
numpy.random.permutation: { kind: shuffle }
numpy.random.shuffle: { kind: shuffle, defaults: { inplace: true } }
numpy.random.choice: { kind: sample, args: [size=count, replace], defaults: { replace: true } }

pandas.Timestamp: &date { kind: date }
pandas.to_datetime: *date
numpy.datetime64: *date
polars.date: *date
polars.datetime: *date
# In pandas, a string argument of another function is no column.
pandas.col: { kind: column, defaults: { known_only: true } }
polars.lit: { kind: same }
polars.col: &column { kind: column }
polars.all: *column
polars.selectors.numeric: { kind: column, defaults: { include: number } }
polars.selectors.by_name: { kind: settings, defaults: { names: true } }
polars.exclude: { kind: column, defaults: { excludes: true } }

scipy.stats.pearsonr: &correlation { kind: statistic, learns: labels }
scipy.stats.spearmanr: *correlation
scipy.stats.ttest_ind: *correlation
scipy.stats.boxcox_normmax: { kind: statistic }
scipy.stats.kendalltau: *correlation
scipy.stats.pointbiserialr: *correlation
scipy.stats.mannwhitneyu: *correlation
scipy.stats.ranksums: *correlation
scipy.stats.ks_2samp: *correlation
scipy.stats.f_oneway: *correlation
scipy.stats.kruskal: *correlation
scipy.stats.chi2_contingency: *correlation
scipy.stats.iqr: &spread { kind: statistic, args: [axis] }
scipy.stats.median_abs_deviation: *spread
scipy.stats.gmean: *spread
scipy.stats.trim_mean: { kind: statistic, args: [proportiontocut, axis] }
numpy.histogram: { kind: statistic }
numpy.histogram_bin_edges: { kind: statistic }
numpy.linalg.svd: { kind: statistic }
scipy.linalg.svd: { kind: statistic }
sklearn.utils.extmath.randomized_svd: { kind: statistic }
torch.std_mean: &moments { kind: statistic, args: [dim=axis] }
torch.var_mean: *moments
numpy.polyfit: { kind: statistic }
