# Hyperparameter tuners and numerical optimisers.

hyperopt: { kind: learning }
keras_tuner: { kind: learning }

optuna.create_study: &blank { kind: blank }
optuna.load_study: *blank
optuna.visualization.*: { kind: inert }
optuna_integration.OptunaSearchCV: { kind: search, args: [estimator=model], defaults: { folds: 5 } }
model.tell: { kind: optimize, args: [trial, values=value] }

hyperopt.fmin: { kind: stub, defaults: { of: tuners.fmin } }
hyperopt.Trials: { kind: stub, defaults: { of: tuners.Trials } }
hyperopt.SparkTrials: { kind: stub, defaults: { of: tuners.Trials } }

keras_tuner.RandomSearch: { kind: stub, defaults: { of: tuners.Tuner } }
keras_tuner.Hyperband: { kind: stub, defaults: { of: tuners.Tuner } }
keras_tuner.BayesianOptimization: { kind: stub, defaults: { of: tuners.Tuner } }
keras_tuner.GridSearch: { kind: stub, defaults: { of: tuners.Tuner } }

skopt.gp_minimize: &minimize { kind: optimize, args: [func=objective] }
skopt.forest_minimize: *minimize
skopt.gbrt_minimize: *minimize
skopt.dummy_minimize: *minimize
skopt.Optimizer: *blank
bayes_opt.BayesianOptimization: { kind: optimize, args: [f=objective] }
scipy.optimize.minimize: &solve { kind: optimize, args: [fun=objective] }
scipy.optimize.minimize_scalar: *solve
scipy.optimize.differential_evolution: *minimize
scipy.optimize.dual_annealing: *minimize
scipy.optimize.fmin: &settle { kind: optimize, args: [func=objective], defaults: { gives_settings: true } }
scipy.optimize.brute: *settle
