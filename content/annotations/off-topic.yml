# Retail forecasting is outside this site's subject.
entry: https://example.org/papers/036
by: sample-editor
date: 2026-10-08
hide: true
