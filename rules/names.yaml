# Heuristics on names, for what values cannot show. The build turns each list into a constant.

# A column with one of these words in its name holds dates.
date_words: [date, datetime, time, timestamp, ts, ds, dt, day, week, month, year, at, index, period]

# A sort or an index by a column with one of these words in its name suggests a time series.
time_order_words: [date, datetime, time, timestamp, ts, ds, dt, at]
# A column with one of these names identifies an entity, as one that ends in `_id` does.
entity_columns: [patient, subject, participant, speaker, customer]

# Identifiers of these are categories or time series, which belong on both sides of a split.
recurring_entity_words: [company, store, shop, product, item, categ, class, type, region, city, country,
  brand]

# The field of a sample that has one of these names is its label.
label_keys: [label, labels, target, targets, y, y_true]

# The part of a search result whose name contains one of these is the score; any other is a setting.
score_words: [score, acc, auc, f1, loss, mse, mae, r2, value, error, mean, fun, target, metric, precision,
  recall, best_trial]

# A module whose class or variable name contains one of these computes a loss.
loss_words: [loss, criterion]

# A pretrained object whose class name contains one of these prepares inputs, and is no network.
preprocessor_words: [Tokenizer, Processor, Preprocessor, FeatureExtractor, Config]

# An unknown object with one of these methods, called without arguments, is a network.
network_methods: [parameters, named_parameters, eval]

# These methods of a network return it.
chained_network_methods: [half, float, bfloat16, requires_grad_, to_empty, share_memory, merge_and_unload]

# These methods of an unknown object start a backward pass from their first argument.
backward_methods: [backward, manual_backward, gradient]

# These methods add a batch to a metric object,
accumulate_methods: [update, update_state, add_batch, append]

# and these members give its value.
aggregate_members: [compute, aggregate, result, get_buffer, avg, global_avg]

# These statistics of predictions give a decision threshold.
threshold_statistics: [percentile, nanpercentile, quantile, nanquantile]

# An argument of a named data set whose name contains one of these does not change its rows.
loader_option_words: [transform, download, cache, workers, verbose, progress, reload, batch_size, shuffle]

# Scripts in a directory with one of these names are run from the directory above.
code_directories: [bin, code, nbs, notebook, notebooks, pipeline, scripts, src, stages, steps]

# The YAML files in a directory with one of these names are what an option such as `--config` selects.
configuration_directories: [cfg, cfgs, conf, config, configs]

# Libraries whose name a project may give to a module of its own.
shadowable_libraries: [datasets, box]

# An unknown key of a data frame whose name contains one of these selects rows,
row_key_words: [idx, ind, mask, train, test, val, row]

# unless it contains one of these too.
column_key_words: [col]

# An unknown function whose name starts with one of these reports its arguments.
reporting_prefixes: [log, info, debug, warn, write, report, echo, print, record]

# A function that nothing calls is analysed if it calls a name that contains one of these.
training_words: [fit, train, cross_val, backward, split, cv, optimize, gradient]

# A module that is only imported is analysed if it also calls a name with one of these words.
evaluation_words: [split, splits, fold, folds, kfold, cross, cv, holdout, backtest, score, evaluate, evaluation,
  validate, accuracy, auc, squared, absolute, report, resample]

# An unknown function with one of these words in its name may train or evaluate a model.
training_calls: [fit, train, trainer, finetune, evaluate, evaluation, backtest, predict, tune, tuner,
  validate]

# The keys of a booster's parameters that enable early stopping.
early_stopping_parameters: [early_stopping, early_stopping_round, early_stopping_rounds, n_iter_no_change,
  od_wait, od_type]

# Rows whose variable or file has one of these words in its name are validation rows,
validation_words: [val, valid, validation, dev, dval, dvalid, valset, validset, xval, xvalid]

# unless the name has one of these too.
test_words: [test, dtest, testset, xtest, holdout]

# Names that a snippet may use without importing them.
customary_imports: [pandas as pd, numpy as np, matplotlib as plt, seaborn as sns]

# Libraries whose listed names a snippet may use without importing them.
implied_libraries: [sklearn]
