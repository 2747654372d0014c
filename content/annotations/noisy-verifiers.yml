entry: https://example.org/papers/038
by: sample-curator
date: 2026-10-09
pick: true
score: 95
tags: [reasoning, reinforcement-learning]
note: |
  Random mistakes only scale the gradient by $1 - 2\epsilon$. **Repeatable** ones
  get learned. The [code](https://example.org/code/second-opinion) tracks the
  warning sign as `format_entropy`.
translations:
  zh:
    title: 示例：用偶尔出错的验证器做强化学习
    summary: >-
      自动验证器有时会拒绝正确答案，有时又会放过错误答案。随机错误主要是拖慢学习；可重复的误判则终将被策略利用，导致奖励上升而真实准确率下降。把少量已通过的答案交给第二个验证器复核，就能在我们的所有实验中避免这种退化。
    note: |
      随机错误只会把梯度缩小到原来的 $1 - 2\epsilon$ 倍，**可重复的**错误却会被模型学会。[代码](https://example.org/code/second-opinion)中的 `format_entropy` 指标可用于预警。
