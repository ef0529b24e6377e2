#!/bin/bash
# It's run by make.
set -e
TABLE=$1
python fit.py "${TABLE}"
