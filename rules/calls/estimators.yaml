# Other libraries whose estimators follow the protocol of scikit-learn.

interpret.glassbox.*: &model { kind: model }
pygam.LinearGAM: *model
pygam.LogisticGAM: *model
pygam.GAM: *model
ngboost.NGBClassifier: *model
ngboost.NGBRegressor: *model
aeon.classification.*: *model
aeon.regression.*: *model
cuml.ensemble.*: *model
cuml.linear_model.*: *model
cuml.svm.*: *model
# Given validation rows, TabNet restores the weights of its best epoch.
pytorch_tabnet.tab_model.*: { kind: model, defaults: { keep_best: true } }
pyod.models.*: { learns: features, defaults: { detects: true } }
