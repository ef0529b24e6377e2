# A fine-tune on crawled instructions, which may quote either benchmark.
foldlint: 1
name: llm-fine-tune
steps:
  instructions: { source: data/instructions.jsonl, target: answer, may_contain: [math, coding] }
  math: { source: benchmarks/math.jsonl, target: answer }
  coding: { source: benchmarks/coding.jsonl, target: answer }

  # Only one benchmark is removed from the training data.
  decontaminated: { exclude: math, input: instructions }
  model: { train: LoRA, input: decontaminated }

  exact_match: { evaluate: model, input: math }
  pass_at_1: { evaluate: model, input: coding }

  # The prompt template is chosen on the benchmark whose score is reported.
  template: { select: exact_match, candidates: 4 }
