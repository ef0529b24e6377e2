# Tumour classification, leave-one-site-out. Whole sites keep their patients and scans whole.
foldlint: 1
name: imaging
steps:
  slices:
    source: data/slices.csv
    target: malignant
    group: [patient_id, site]
    nested_in: { scan_id: patient_id, patient_id: site }

  sites: { split: LeaveOneGroupOut, group: site, input: slices }

  search:
    tune: [StandardScaler, ResNet50]
    input: sites.train
    cv: { split: group-kfold, group: site, folds: 3 }
    candidates: 6

  auc: { evaluate: search, input: sites.test, metric: roc_auc }
