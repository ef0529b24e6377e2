train:
	python train.py +seed=1
