# A second curator on the same entry. Each note appears under its author's name.
entry: https://example.org/papers/001
by: sample-editor
date: 2026-10-08
note: |
  The 55% is a saving on the *update*, not on the whole run. With large batches,
  expect much less. Read it with the
  [paper on learning rate transfer](https://example.org/papers/019).
