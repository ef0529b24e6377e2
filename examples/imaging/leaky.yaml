# Tumour classification from MRI slices. The model is meant for new hospitals.
foldlint: 1
name: imaging
steps:
  slices:
    source: data/slices.csv
    target: malignant
    group: [patient_id, site]
    nested_in: { scan_id: patient_id, patient_id: site }

  # The intensity statistics come from all sites, including each held-out one.
  normalised: { transform: StandardScaler, input: slices }
  sites: { split: LeaveOneGroupOut, group: site, input: normalised }

  # Whole scans still put one patient, and one site, on both sides.
  search:
    tune: ResNet50
    input: sites.train
    cv: { split: group-kfold, group: scan_id, folds: 3 }
    candidates: 6

  auc: { evaluate: search, input: sites.test, metric: roc_auc }
