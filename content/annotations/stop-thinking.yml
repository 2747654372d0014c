entry: https://example.org/papers/012
by: sample-curator
date: 2026-10-08
pick: true
tags: [reasoning]
note: |
  The whole method is a probe $\sigma(w^\top h_t)$ and one check per sentence:

  ```python
  if probe(hidden) > 0.95:
      emit("</think>")
  ```
