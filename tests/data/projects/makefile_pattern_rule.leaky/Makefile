filled/%.csv: raw/%.csv
	python fill.py $< $@

score.txt: filled/rents.csv
	bash fit.sh $^ > $@
