entry: https://example.org/papers/001
by: sample-curator
date: 2026-10-07
pick: true
pin: true
note: |
  **Start here** if the optimizer takes a large share of your step time.
  The update only has to be *near* $U V^\top$, which allows two shortcuts:

  - start from the previous step's preconditioner;
  - run two iterations instead of five.
translations:
  zh:
    title: 示例：用更少的正交化步骤实现 Muon
    summary: >-
      Muon 通常用五次 Newton-Schulz 迭代对动量矩阵做近似正交化。我们发现，最终损失主要取决于最小的奇异值是否被提升到某个阈值以上。沿用上一步的预条件矩阵后，只需两次迭代即可得到相同的损失曲线，参数更新耗时减少 55%。
    note: |
      如果优化器占了每步训练的大量时间，建议**先读这篇**。更新量只需接近 $U V^\top$，因此有两处可以简化：

      - 以上一步的预条件矩阵为起点；
      - 把迭代次数从五次减到两次。
