# Related annotations can share a file, as a list.
- entry: https://example.org/papers/006
  by: sample-curator
  date: 2026-10-09
  tags: [quantization]

- entry: https://example.org/papers/040
  by: sample-curator
  date: 2026-10-09
  score: 70
  tags: [quantization]

- entry: https://example.org/papers/050
  by: sample-curator
  date: 2026-10-09
  pick: true
  tags: [quantization, benchmarks]
  note: Equal accuracy can conceal *different answers*. Measure agreement before you swap models.
