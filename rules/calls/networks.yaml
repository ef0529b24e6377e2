# Keras and TensorFlow, PyTorch and Lightning, Hugging Face, and the libraries built on them.

keras.Sequential: &network { kind: model, continues: true }
keras.Model: *network
keras.models.clone_model: { kind: copy, defaults: { unfitted: true } }
keras.models.load_model: { kind: load, args: [filepath=path], defaults: { model: true } }
keras.wrappers.scikit_learn.KerasClassifier: &wrapper { kind: model }
keras.wrappers.scikit_learn.KerasRegressor: *wrapper
scikeras.wrappers.*: *wrapper
skorch.*: *wrapper
keras.preprocessing.image.ImageDataGenerator:
  args: ["*", featurewise_center=enabled, featurewise_std_normalization=enabled, zca_whitening=enabled]
  defaults: { enabled: false }
keras.callbacks.EarlyStopping: { kind: stopper, args: [monitor], defaults: { monitor: val_loss } }
keras.callbacks.ModelCheckpoint: { kind: stopper, args: [filepath, monitor, verbose, save_best_only=enabled], defaults: { monitor: val_loss, enabled: false, saves: true } }
keras.losses.*: &metric { kind: metric }
keras.metrics.*: *metric
keras.datasets.load_data: { kind: read, defaults: { returns: two-pairs } }
keras.utils.split_dataset:
  kind: split
  method: random
  args: [dataset=data, left_size=train_size, right_size=test_size, shuffle, seed]
  defaults: { one_dataset: true }
keras.utils.image_dataset_from_directory: &folder
  kind: read
  method: random
  args: [directory=path, "*", validation_split=test_size]
  defaults: { returns: dataset, shuffle: true }
keras.utils.text_dataset_from_directory: *folder
keras.utils.audio_dataset_from_directory: *folder
keras.utils.timeseries_dataset_from_array: &windows { kind: dataset, args: [data, targets=label], defaults: { temporal: true } }
keras.preprocessing.sequence.TimeseriesGenerator: *windows
tensorflow.data.Dataset.from_tensor_slices: { kind: dataset }
tensorflow.data.Dataset.zip: { kind: dataset }
tensorflow.data.TextLineDataset: &records { kind: read, args: [filenames=path], defaults: { returns: dataset } }
tensorflow.data.TFRecordDataset: *records
tensorflow.data.experimental.CsvDataset: *records
tensorflow.data.experimental.make_csv_dataset: &pattern { kind: read, args: [file_pattern=path], defaults: { returns: dataset } }
tensorflow.data.Dataset.list_files: *pattern
tensorflow.placeholder: { kind: blank }
tensorflow.sparse_placeholder: { kind: blank }
tensorflow.placeholder_with_default: { kind: blank }
tensorflow.global_variables_initializer: { kind: settings }
tensorflow.initialize_all_variables: { kind: settings }
tensorflow_datasets.load: { kind: stub, defaults: { of: benchmarks.load_tensorflow_dataset } }
keras_hub.from_preset: *network
keras_nlp.from_preset: *network
keras_cv.from_preset: *network
tensorflow.constant: &tensor { kind: table }
tensorflow.convert_to_tensor: *tensor
tensorflow.concat: { kind: concat, args: [values=data, axis] }

torch.nn.Module: *network
torch.nn.Sequential: *network
torch.nn.Linear: *network
torch.nn.*: *network
torch.hub.load: *network
torch.nn.ModuleList: { kind: namespace, defaults: { of: list, called: true } }
torch.nn.ModuleDict: { kind: namespace, defaults: { of: dict, called: true } }
torch.nn.Parameter: { kind: blank }
torch.nn.DataParallel: &same { kind: same }
torch.nn.parallel.DistributedDataParallel: *same
torch.compile: *same
torch.nn.SyncBatchNorm.convert_sync_batchnorm: *same
torch.jit.script: *same
torch.multiprocessing.spawn: { kind: stub, defaults: { of: lightning.spawn } }
tensorflow.function: *same
torch.autograd.Variable: *same
torchvision.models.*: { kind: model, continues: true, defaults: { functions: true } }
timm.create_model: *network
torch.nn.CrossEntropyLoss: *metric
torch.nn.NLLLoss: *metric
torch.nn.BCELoss: *metric
torch.nn.BCEWithLogitsLoss: *metric
torch.nn.MSELoss: *metric
torch.nn.L1Loss: *metric
torch.nn.SmoothL1Loss: *metric
torch.nn.HuberLoss: *metric
torch.nn.KLDivLoss: *metric
torch.nn.CTCLoss: *metric
torch.nn.MultiLabelSoftMarginLoss: *metric
torch.nn.SoftMarginLoss: *metric
torch.nn.MultiMarginLoss: *metric
torch.nn.PoissonNLLLoss: *metric
torch.nn.GaussianNLLLoss: *metric
torch.nn.functional.cross_entropy: *metric
torch.nn.functional.nll_loss: *metric
torch.nn.functional.binary_cross_entropy: *metric
torch.nn.functional.binary_cross_entropy_with_logits: *metric
torch.nn.functional.mse_loss: *metric
torch.nn.functional.l1_loss: *metric
torch.nn.functional.smooth_l1_loss: *metric
torch.nn.functional.huber_loss: *metric
torch.nn.functional.kl_div: *metric
torch.nn.functional.ctc_loss: *metric
torch.nn.functional.multilabel_soft_margin_loss: *metric
torchmetrics.*: *metric
torch.tensor: *tensor
torch.as_tensor: *tensor
torch.from_numpy: *tensor
torch.Tensor: *tensor
torch.FloatTensor: *tensor
torch.LongTensor: *tensor
torch.stack: *tensor
torch.cat: &concat { kind: concat, args: [tensors=data, dim=axis] }
torch.concat: *concat
torch.arange: { kind: range }
torch.randperm: { kind: shuffle }
torch.randn: &noise { kind: noise, args: [size] }
torch.rand: *noise
torch.zeros: { kind: blank }
torch.save: { kind: write, args: [obj=data, f=path] }
torch.load: { kind: load, args: [f=path] }
torch.utils.data.TensorDataset: { kind: dataset, defaults: { together: true } }
torch.utils.data.DataLoader: { kind: dataset, args: [dataset=data, batch_size, shuffle, sampler] }
torch.utils.data.ConcatDataset: { kind: concat }
torch.utils.data.Subset: { kind: take, args: [indices=count] }
torch.utils.data.SubsetRandomSampler: *same
torch.utils.data.WeightedRandomSampler: { kind: settings }
torch.utils.data.random_split: { kind: partition, args: [lengths=sizes, generator=seed], defaults: { shuffle: true } }
torch.utils.data.DistributedSampler: &sampler { kind: blank }
torch.utils.data.RandomSampler: *sampler
torch.utils.data.SequentialSampler: *sampler
torchvision.datasets.*: &images { kind: read, args: [root=path], defaults: { returns: dataset } }
torchvision.datasets.MNIST: &digits { kind: read, args: [root=path, train, transform, target_transform, download], defaults: { returns: dataset } }
torchvision.datasets.FashionMNIST: *digits
torchvision.datasets.CIFAR10: *digits
torchvision.datasets.CIFAR100: *digits
torchvision.datasets.ImageFolder: { kind: read, args: [root=path, transform, target_transform], defaults: { returns: dataset } }
torchaudio.datasets.*: *images

lightning.LightningModule: *network
pytorch_lightning.LightningModule: *network
lightning.Trainer: &trainer { kind: trainer }
pytorch_lightning.Trainer: *trainer
lightning.pytorch.callbacks.EarlyStopping: &stop { kind: stopper, args: [monitor] }
pytorch_lightning.callbacks.EarlyStopping: *stop
lightning.pytorch.callbacks.ModelCheckpoint: &checkpoint { kind: stopper, args: ["*", monitor=enabled], defaults: { enabled: false, saves: true } }
pytorch_lightning.callbacks.ModelCheckpoint: *checkpoint
lightning.pytorch.cli.LightningCLI: &cli { kind: stub, defaults: { of: lightning.LightningCLI } }
pytorch_lightning.cli.LightningCLI: *cli
lightning.Fabric: &fabric { kind: stub, defaults: { of: lightning.Fabric } }
lightning_fabric.Fabric: *fabric
lightning.pytorch.demos.*: { kind: stub }
accelerate.Accelerator: { kind: stub, defaults: { of: lightning.Accelerator } }
accelerate.notebook_launcher: { kind: stub, defaults: { of: lightning.launch } }
deepspeed.initialize: { kind: stub, defaults: { of: lightning.initialize } }

transformers.from_pretrained: *network
transformers.from_config: *network
transformers.PreTrainedModel: *network
transformers.PreTrainedTokenizer: { learns: nothing }
transformers.Trainer: &hub { kind: trainer, args: [model, args, data_collator, train_dataset=data, eval_dataset=watch] }
transformers.Seq2SeqTrainer: *hub
transformers.TrainingArguments: &arguments { kind: stopper, args: ["*", load_best_model_at_end=enabled], defaults: { enabled: false } }
transformers.Seq2SeqTrainingArguments: *arguments
transformers.EarlyStoppingCallback: { kind: stopper }
evaluate.load: { kind: namespace, defaults: { of: evaluate.metric } }
evaluate.*: *metric
datasets.load_metric: { kind: namespace, defaults: { of: evaluate.metric } }
datasets.load_dataset: { kind: read, defaults: { returns: splits } }
datasets.Dataset.from_pandas: &rows { kind: table, defaults: { form: frame } }
datasets.Dataset.from_dict: *rows
datasets.Dataset.from_list: *rows
datasets.DatasetDict: { kind: namespace, defaults: { of: dict, called: true } }
datasets.concatenate_datasets: { kind: concat }
datasets.interleave_datasets: &interleave { kind: concat, defaults: { balances: true } }
tensorflow.data.Dataset.sample_from_datasets: *interleave
peft.get_peft_model: *same
peft.prepare_model_for_kbit_training: *same
peft.PeftModel.from_pretrained: *same
trl: { kind: learning }
trl.from_pretrained: *network
trl.SFTTrainer: *hub
trl.RewardTrainer: *hub
trl.DPOTrainer: &keywords { kind: trainer, args: [model, "*", train_dataset=data, eval_dataset=watch] }
trl.GRPOTrainer: *keywords
trl.KTOTrainer: *keywords
trl.SFTConfig: *arguments
trl.RewardConfig: *arguments
trl.DPOConfig: *arguments
trl.GRPOConfig: *arguments
trl.KTOConfig: *arguments
trl.*: { kind: stub }
sentence_transformers: { kind: learning }
sentence_transformers.SentenceTransformer: *network
sentence_transformers.CrossEncoder: *network
sentence_transformers.SentenceTransformerTrainer: &encoder { kind: trainer, args: [model, args, train_dataset=data, eval_dataset=watch] }
sentence_transformers.CrossEncoderTrainer: *encoder
sentence_transformers.SentenceTransformerTrainingArguments: *arguments
sentence_transformers.CrossEncoderTrainingArguments: *arguments

timm.data.create_dataset: { kind: read, args: [name, root=path, split], defaults: { returns: dataset } }
timm.data.create_loader: { kind: dataset, args: [dataset=data] }
timm.utils.accuracy: *metric
timm.loss.*: *metric

monai: { kind: learning }
monai.networks.*: *network
monai.losses.*: *metric
monai.metrics.*: *metric
monai.engines.*: { kind: stub }
monai.data.Dataset: &items { kind: dataset, args: [data] }
monai.data.CacheDataset: *items
monai.data.PersistentDataset: *items
monai.data.SmartCacheDataset: *items
monai.data.ArrayDataset: { kind: dataset, args: [img=data] }
monai.data.ImageDataset: { kind: dataset, args: [image_files=data] }
monai.data.DataLoader: &batches { kind: dataset, args: [dataset=data, "*", sampler] }
monai.data.ThreadDataLoader: *batches
monai.data.partition_dataset: { kind: partition, args: [ratios=sizes, num_partitions, shuffle, seed] }
monai.data.load_decathlon_datalist: { kind: read, args: [data_list_file_path=path, is_segmentation, data_list_key=key], defaults: { returns: array } }
monai.apps.MedNISTDataset: { kind: read, args: [root_dir=path, section, transform], defaults: { returns: dataset } }
monai.apps.DecathlonDataset: { kind: read, args: [root_dir=path, task, section, transform], defaults: { returns: dataset } }
monai.inferers.sliding_window_inference: { kind: stub, defaults: { of: monai.sliding_window_inference } }

torch_geometric: { kind: learning }
torch_geometric.nn.*: *network
torch_geometric.nn.to_hetero: *same
torch_geometric.utils.train_test_split_edges: *same
torch_geometric.datasets.*: &graph { kind: read, args: [root=path, name], defaults: { returns: dataset, whole: true } }
torch_geometric.datasets.ModelNet: { kind: read, args: [root=path, name, train, transform, pre_transform], defaults: { returns: dataset } }
torch_geometric.loader.DataLoader: *batches
torch_geometric.loader.DenseDataLoader: *batches
torch_geometric.loader.DataListLoader: *batches
torch_geometric.loader.NeighborLoader: &neighbors { kind: dataset, args: [data, "*", input_nodes=sampler] }
torch_geometric.loader.HGTLoader: *neighbors
torch_geometric.loader.ShaDowKHopSampler: { kind: dataset, args: [data, "*", node_idx=sampler] }
torch_geometric.loader.*: { kind: stub }
torch_geometric.data.Batch.from_data_list: *same
dgl: { kind: learning }
dgl.nn.*: *network
dgl.data.CoraGraphDataset: *graph
dgl.data.CiteseerGraphDataset: *graph
dgl.data.PubmedGraphDataset: *graph
dgl.data.RedditDataset: *graph
dgl.data.*: { kind: stub }
dgl.dataloading.GraphDataLoader: *batches
dgl.dataloading.*: { kind: stub }
dgl.add_self_loop: *same
dgl.remove_self_loop: *same
ogb.nodeproppred.PygNodePropPredDataset: { kind: read, args: [name], defaults: { returns: dataset, whole: true } }
ogb.graphproppred.PygGraphPropPredDataset: { kind: read, args: [name], defaults: { returns: dataset } }
ogb.*: { kind: stub }

deepchem: { kind: learning }
deepchem.models.*: *network
deepchem.molnet.*: { kind: stub, defaults: { of: benchmarks.load_molecule_net } }
deepchem.data.NumpyDataset: { kind: dataset, args: [X=data, y=label] }
deepchem.splits.*: { kind: stub }
deepchem.trans.*: { kind: stub }

flax: { kind: learning }
flax.linen.*: *network
flax.nnx.*: *network
flax.nnx.Optimizer: { kind: blank }
flax.nnx.Rngs: { kind: blank }
flax.nnx.grad: &gradient { kind: stub, defaults: { of: jax.grad } }
flax.nnx.value_and_grad: &value_and_gradient { kind: stub, defaults: { of: jax.value_and_grad } }
flax.nnx.jit: *same
flax.training.train_state.TrainState: { kind: stub, defaults: { of: jax.TrainState } }
jax.grad: *gradient
jax.value_and_grad: *value_and_gradient
jax.jit: *same
jax.vmap: *same
jax.device_put: *same

fastai: { kind: learning }
fastai.data.DataBlock: { kind: stub }
fastai.data.DataLoader: { kind: stub }
fastai.data.DataLoaders: &loaders { kind: stub, defaults: { of: fastai.DataLoaders } }
fastai.tabular.TabularDataLoaders: *loaders
fastai.vision.ImageDataLoaders: *loaders
fastai.text.TextDataLoaders: *loaders
fastai.collab.CollabDataLoaders: *loaders
fastai.learner.Learner: &learner { kind: stub, defaults: { of: fastai.Learner } }
fastai.tabular.tabular_learner: *learner
fastai.vision.vision_learner: *learner
fastai.vision.cnn_learner: *learner
fastai.vision.unet_learner: *learner
fastai.text.text_classifier_learner: *learner
fastai.collab.collab_learner: *learner

ray.data.read_csv: &shards { kind: read, args: [paths=path] }
ray.data.read_parquet: *shards
ray.data.read_json: *shards
ray.data.from_pandas: *same
ray.train.torch.prepare_model: *same
ray.train.torch.prepare_data_loader: *same
ray.train.torch.TorchTrainer: &workers { kind: stub, defaults: { of: ray.Trainer } }
ray.train.tensorflow.TensorflowTrainer: *workers
ray.train.get_dataset_shard: { kind: stub, defaults: { of: ray.get_dataset_shard } }
ray.train.report: { kind: stub, defaults: { of: ray.report } }
ray.tune.Tuner: { kind: stub, defaults: { of: ray.Tuner } }
ray.tune.run: { kind: stub, defaults: { of: ray.run } }
ray.tune.run_experiments: { kind: optimize, args: [experiments=objective] }
ray.tune.with_parameters: { kind: stub, defaults: { of: ray.with_parameters } }
ray.tune.with_resources: *same
ray.serve.run: { kind: inert }
table.iter_batches: { kind: dataset }
table.iter_torch_batches: { kind: dataset }
table.materialize: { kind: same }
table.as_subclass: { kind: same }
table.view_as: { kind: same }
table.type_as: { kind: same }
