entry: https://example.org/blog/overfit-one-batch
by: sample-editor
date: 2026-10-07
pick: true
tags: [practice]
note: Turn off dropout first with `model.eval()`, or the loss may never get that low.
