# @package _global_
defaults:
  - override /data/cleaning: mean
