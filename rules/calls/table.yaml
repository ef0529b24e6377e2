# Methods of any table: pandas, NumPy, Polars, Spark, tensors and datasets. An unlisted function of a
# known library means what the method of its name means, unless that is `method_only`. A method that
# is `known_only` is too common a name to show that an unknown object is a table.

# The same values
table.copy: { kind: copy }
table.clone: { kind: copy }
table.astype: &same { kind: same }
table.cast: *same
table.reset_index: { kind: same, defaults: { numbered: true } }
table.reindex: { kind: same, args: [labels, "*", method] }
table.align: { kind: same, defaults: { pair: true } }
table.reshape: *same
table.ravel: *same
table.flatten: *same
table.squeeze: *same
table.unsqueeze: *same
table.expand_dims: *same
table.view: *same
table.permute: *same
table.to: *same
table.cpu: *same
table.cuda: *same
table.detach: *same
table.item: *same
table.float: *same
table.double: *same
table.long: *same
table.int: *same
table.type: *same
table.contiguous: *same
table.todense: *same
table.toarray: *same
table.tocsr: *same
table.dropna: *same
table.drop_nulls: *same
table.floor: *same
table.ceil: *same
table.round: *same
table.abs: *same
table.lazy: *same
table.collect: *same
table.cache: *same
table.persist: *same
table.batch: *same
table.unbatch: *same
table.prefetch: *same
table.over: { kind: window, defaults: { over: true } }
table.fill: { kind: elementwise, defaults: { known_only: true } }
table.to_pandas: *same
table.toPandas: *same
table.to_dict: *same
table.to_series: *same
table.convert_dtypes: *same
table.with_format: *same
table.set_format: *same
table.asfreq: { kind: same, args: [freq, method] }
table.option: *same
table.with_row_index: *same
table.as_numpy_iterator: *same
table.repartition: *same
table.sort_by: *same
table.explode: { kind: same, defaults: { repeats: true } }
table.reindex_like: *same
table.add_prefix: { kind: rename }
table.add_suffix: { kind: rename }
table.set_axis: { kind: rename }
table.to_torch: *same
table.to_tf_dataset: *same
table.tz_localize: *same
table.tz_convert: *same
table.droplevel: *same
table.coalesce: *same
table.cast_column: *same
table.class_encode_column: *same
table.suffix: &renamed { kind: rename, defaults: { unknown: true } }
table.prefix: *renamed
table.to_numpy: &array { kind: array }
table.numpy: *array
table.as_matrix: *array
table.tolist: &list { kind: array, defaults: { form: list } }
table.to_list: *list
table.to_frame: { kind: array, defaults: { form: frame } }

# Row by row
table.fillna: &rowwise { kind: elementwise }
table.fill_null: { kind: elementwise, args: [value, strategy=method] }
table.fill_nan: *rowwise
table.replace: *rowwise
table.clip: *rowwise
table.mask: *rowwise
table.combine_first: *rowwise
table.update: { kind: elementwise, defaults: { inplace: true, known_only: true } }
table.add: *rowwise
table.mul: *rowwise
table.multiply: *rowwise
table.div: *rowwise
table.divide: *rowwise
table.pow: *rowwise
table.any: *rowwise
table.all: *rowwise
table.between: &between { kind: compare, defaults: { test: between } }
table.is_between: *between
table.lt: { kind: compare, defaults: { test: "<" } }
table.le: { kind: compare, defaults: { test: "<=" } }
table.gt: { kind: compare, defaults: { test: ">" } }
table.ge: { kind: compare, defaults: { test: ">=" } }
table.ne: { kind: compare, defaults: { test: "!=" } }
table.qcut: { learns: features }
table.sub: &compare { kind: compare, defaults: { known_only: true, method_only: true } }
table.subtract: { kind: compare }
table.eq: { kind: compare, defaults: { test: "==" } }
table.equal: { kind: compare }
table.isin: &isin { kind: is-in }
table.is_in: *isin
table.isnull: &missing { kind: missing }
table.isna: *missing
table.isnan: *missing
table.is_null: *missing
table.isNull: *missing
table.notnull: &present { kind: missing, defaults: { present: true } }
table.notna: *present
table.is_not_null: *present
table.isNotNull: *present
table.backward_fill: { learns: nothing, looks_ahead: true }
table.forward_fill: *same
table.dropDuplicates: { learns: nothing, dedups: true }
table.distinct: { kind: unique }

# Functions of the user's
table.apply: { kind: apply, args: [func=function, axis], defaults: { by_column: true } }
table.progress_apply: { kind: apply, args: [func=function, axis], defaults: { by_column: true } }
table.transform: { kind: apply, args: [func=function, axis], defaults: { by_column: true, whole: true, known_only: true } }
table.map: { kind: apply, args: [func=function, "*", arg=function], defaults: { known_only: true } }
table.applymap: { kind: apply, args: [func=function] }
table.map_elements: { kind: apply, args: [function] }
table.pipe: { kind: pipe }
table.iterrows: { kind: rows, defaults: { numbered: true } }
table.items: &items { kind: rows, defaults: { numbered: true, by_column: true, known_only: true } }
table.iteritems: *items
table.itertuples: { kind: rows }
table.split: &batches { kind: rows, defaults: { known_only: true, method_only: true, of_positions: true } }
table.chunk: *batches
table.iter_rows: { kind: rows }

# Columns
table.get: { kind: get, defaults: { known_only: true, method_only: true } }
table.get_column: { kind: get }
table.pop: { kind: get, defaults: { removes: true } }
table.drop: { kind: drop, args: [labels, axis] }
table.exclude: { kind: drop, args: [columns=labels] }
table.set_index: { kind: drop, args: [keys=columns], defaults: { temporal: true } }
table.remove_columns: { kind: drop, args: [column_names=columns]}
table.delete: { kind: drop, args: [obj=labels, axis] }
table.difference: { kind: drop, args: [other=labels], defaults: { known_only: true } }
table.setdiff1d: { kind: drop, args: [ar2=labels] }
table.eval: { kind: evaluate, defaults: { known_only: true } }
table.assign: { kind: assign }
table.with_columns: { kind: assign }
table.withColumn: { kind: assign, args: [colName=name, col=value] }
table.insert: { kind: assign, args: [loc, column=name, value], defaults: { inplace: true, known_only: true, method_only: true } }
table.select: { kind: assign, defaults: { only: true, method_only: true } }
table.rename: { kind: rename, defaults: { method_only: true } }
table.alias: { kind: rename }
table.rename_column: { kind: rename }
table.withColumnRenamed: { kind: rename }
table.select_dtypes: { kind: by-type, args: [include, exclude] }
table.merge: { kind: join, args: [right, how, "on"] }
table.join: { kind: join, args: [other=right, "on", how], defaults: { known_only: true, method_only: true } }
table.merge_asof: { kind: join, args: [right, "on"], defaults: { asof: true } }
table.join_asof: { kind: join, args: [other=right, "*", strategy=direction], defaults: { asof: true } }

# Rows
table.append: &append { kind: concat, defaults: { known_only: true } }
table._append: *append
table.union: *append
table.unionByName: *append
table.unionAll: *append
table.vstack: *append
table.concatenate: *append
table.head: &head { kind: take, args: [n=count], defaults: { count: 5, end: first } }
table.limit: *head
table.take: { kind: take, args: [indices=count, axis], defaults: { end: first } }
table.tail: { kind: take, args: [n=count], defaults: { count: 5, end: last } }
table.slice: { kind: take, args: [offset=count, length], defaults: { end: after, known_only: true } }
table.subset: { kind: take, args: [used_indices=count] }
table.index_select: { kind: take, args: [dim=axis, index=count] }
table.gather: { kind: take, args: [indices=count] }
table.exceptAll: { kind: drop, args: [other=labels] }
table.truncate: { kind: take, args: [before=from, after=to], defaults: { labels: true } }
table.skip: { kind: take, args: [count, "*", n=count], defaults: { end: after } }
table.sample: { kind: sample, args: [n=count, frac=share, replace, weights, random_state=seed, "*", fraction=share, with_replacement=replace, withReplacement=replace] }
table.sampleBy: { kind: sample, args: [col, fractions=shares, seed], defaults: { share: 0.5 } }
table.rejection_resample: { kind: repeat, defaults: { axis: 0 } }
table.repeat_interleave: { kind: repeat, args: [repeats, dim=axis] }
table.repeat: { kind: repeat, args: [repeats, "*", axis] }
table.shuffle: { kind: shuffle, args: [buffer_size, seed, reshuffle_each_iteration=reshuffles], defaults: { reshuffles: true, known_only: true } }
table.filter: { kind: filter, args: [items], defaults: { known_only: true } }
table.query: { kind: filter, defaults: { known_only: true } }
table.nonzero: &positions { kind: positions }
table.flatnonzero: *positions
table.argwhere: *positions
table.where: { kind: positions }
table.sort_values: { kind: sort, args: [by, axis, ascending] }
table.sort_index: { kind: sort, args: [axis] }
table.sort: { kind: sort, args: [by], defaults: { known_only: true } }
table.orderBy: { kind: sort, args: [by] }
table.desc: { kind: sort, defaults: { descending: true, known_only: true } }
table.randomSplit: { kind: partition, args: [weights=sizes, seed], defaults: { shuffle: true } }
table.tensor_split: { kind: partition, args: [indices_or_sections=sizes, dim=axis] }
table.array_split: { kind: partition, args: [indices_or_sections=sizes, axis] }
table.train_test_split:
  kind: split
  method: random
  args: [test_size, train_size, shuffle, stratify_by_column=stratify, seed]
  defaults: { test_size: 0.25, shuffle: true }

# Statistics
table.mean: &statistic { kind: statistic, args: [axis, "*", dim=axis] }
table.nanmean: *statistic
table.average: *statistic
table.avg: *statistic
table.reduce_mean: *statistic
table.reduce_sum: *statistic
table.median: *statistic
table.nanmedian: *statistic
table.mode: *statistic
table.std: *statistic
table.nanstd: *statistic
table.stddev: *statistic
table.var: *statistic
table.sum: { kind: statistic, args: [axis, "*", dim=axis], defaults: { adds: true } }
table.skew: *statistic
table.mad: *statistic
table.ptp: *statistic
table.max: &highest { kind: statistic, args: [axis, "*", dim=axis], defaults: { picks: value, end: highest } }
table.min: &lowest { kind: statistic, args: [axis, "*", dim=axis], defaults: { picks: value, end: lowest } }
table.amax: *highest
table.amin: *lowest
table.nanmax: *highest
table.nanmin: *lowest
table.argmax: &place { kind: statistic, args: [axis, "*", dim=axis], defaults: { picks: position } }
table.argmin: *place
table.nanargmax: *place
table.nanargmin: *place
table.idxmax: *place
table.idxmin: *place
table.argsort: { kind: statistic, args: [axis], defaults: { picks: order } }
table.nlargest: &top { kind: statistic, defaults: { picks: value } }
table.nsmallest: *top
table.quantile: &quantile { kind: statistic, args: [q, axis] }
table.nanquantile: *quantile
table.percentile: *quantile
table.nanpercentile: *quantile
table.approxQuantile: { kind: statistic }
table.first: { kind: statistic, defaults: { known_only: true } }
table.last: { kind: statistic, defaults: { known_only: true } }
table.describe: { kind: statistic }
table.value_counts: { kind: statistic }
table.bincount: { kind: statistic }
table.agg: { kind: statistic }
table.aggregate: { kind: statistic }
table.pivot_table: { kind: statistic }
table.crosstab: { kind: statistic }
table.cov: { kind: statistic }
table.corr: &correlation { kind: statistic, learns: labels }
table.corrwith: *correlation
table.corrcoef: *correlation
table.count: &count { kind: statistic, args: [axis], defaults: { counts: true, known_only: true } }
table.size: *count
table.cardinality: &length { kind: statistic, defaults: { counts: true, length: true } }
table.len: *length
table.nunique: *count
table.n_unique: { kind: statistic, defaults: { counts: true, known_only: true } }
table.count_nonzero: *count
table.unique: { kind: unique }
table.groupby: &group { kind: group-by, args: [by] }
table.groupBy: *group
table.get_group: { kind: filter, defaults: { known_only: true } }
table.group_by: *group

# From other rows
table.shift: { kind: shift, args: [periods, freq=frequency, axis, "*", n=periods], defaults: { periods: 1 } }
table.lag: { kind: shift, args: [offset=periods], defaults: { periods: 1 } }
table.lead: { kind: shift, args: [offset=periods], defaults: { periods: 1, leads: true } }
table.roll: { kind: shift, args: [shift=periods, axis], defaults: { last_axis: true } }
table.diff: { kind: shift, args: [periods, axis, "*", n=periods], defaults: { periods: 1, with_own_row: true, last_axis: true } }
table.pct_change: { kind: shift, args: [periods, "*", n=periods], defaults: { periods: 1, with_own_row: true } }
table.cumsum: &total { kind: shift, args: [axis], defaults: { window: all, last_axis: true, adds: true } }
table.cum_sum: { kind: shift, args: [reverse], defaults: { window: all, adds: true } }
table.cumprod: &running { kind: shift, args: [axis], defaults: { window: all, last_axis: true } }
table.cummax: *running
table.cummin: *running
table.cum_max: &cumulative { kind: shift, args: [reverse], defaults: { window: all } }
table.cum_min: *cumulative
table.cum_prod: *cumulative
table.cum_count: *cumulative
table.ewm_mean: &weighted { kind: shift, defaults: { window: all } }
table.ewm_mean_by: *weighted
table.ewm_std: *weighted
table.ewm_var: *weighted
table.rolling_mean: &moving { kind: shift, args: [window_size=window] }
table.rolling_sum: { kind: shift, args: [window_size=window], defaults: { adds: true } }
table.rolling_std: *moving
table.rolling_var: *moving
table.rolling_min: *moving
table.rolling_max: *moving
table.rolling_median: *moving
table.rolling_skew: *moving
table.rolling_quantile: { kind: shift, args: [quantile, interpolation, window_size=window] }
table.rolling_mean_by: &moving_by { kind: shift, args: [by, window_size=window] }
table.rolling_sum_by: *moving_by
table.rolling_std_by: *moving_by
table.rolling_var_by: *moving_by
table.rolling_min_by: *moving_by
table.rolling_max_by: *moving_by
table.rolling_median_by: *moving_by
table.rolling_quantile_by: *moving_by
table.rolling: { kind: window, args: [window, min_periods, center] }
table.expanding: { kind: window, defaults: { window: all } }
table.ewm: { kind: window, defaults: { window: all } }
table.create_valid: { kind: dataset, args: [data, label] }
table.unfold: &windows { kind: dataset, defaults: { temporal: true, bare: true } }
table.window: { kind: dataset, defaults: { temporal: true, known_only: true } }
table.resample: { kind: window, defaults: { known_only: true, method_only: true } }

# Output
table.to_csv: &write { kind: write, args: [path_or_buf=path, "*", file=path, excel_writer=path] }
table.to_parquet: *write
table.to_pickle: *write
table.to_feather: *write
table.to_json: *write
table.to_excel: *write
table.write_csv: *write
table.write_parquet: *write
table.plot: &inert { kind: inert }
table.hist: *inert
table.boxplot: *inert
table.info: { kind: inert, defaults: { known_only: true } }
table.show: *inert
