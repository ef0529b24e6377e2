# A fine-tune on crawled instructions, with both benchmarks removed from them.
foldlint: 1
name: llm-fine-tune
steps:
  instructions: { source: data/instructions.jsonl, target: answer, may_contain: [math, coding] }
  math: { source: benchmarks/math.jsonl, target: answer }
  coding: { source: benchmarks/coding.jsonl, target: answer }

  decontaminated: { exclude: [math, coding], input: instructions }
  holdout: { split: random, test_size: 0.05, input: decontaminated }
  model: { train: LoRA, input: holdout.train }

  # The prompt template is chosen on held-out instructions.
  validation_match: { evaluate: model, input: holdout.test }
  template: { select: validation_match, candidates: 4 }

  exact_match: { evaluate: model, input: math, params: template }
  pass_at_1: { evaluate: model, input: coding, params: template }
report: [exact_match, pass_at_1]
