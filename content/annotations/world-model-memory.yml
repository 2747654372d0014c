entry: https://example.org/papers/004
by: sample-editor
date: 2026-10-07
pick: true
tags: [world-models]
note: |
  Close the cupboard, walk away, come back: a simple test that the baseline fails.
  The authors also show where their own model breaks, with *two identical cups*.
translations:
  zh:
    title: 示例：记得门后有什么的世界模型
    summary: >-
      镜头一移开，视频世界模型就常常忘记房间里的陈设。我们为它加入一个小型空间记忆模块，记录物体及其最后出现的位置，训练时无需物体标注。在仿真公寓中，模型四分钟后仍记得柜子里的物品，规划器完成的取物任务数量也翻了一番。
    note: |
      关上柜门，走开，再回来：这么简单的测试，基线模型却通不过。作者也用**两个一模一样的杯子**展示了自己模型的局限。
