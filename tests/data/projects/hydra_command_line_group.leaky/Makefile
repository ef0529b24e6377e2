train:
	python train.py +cleaning=mean
