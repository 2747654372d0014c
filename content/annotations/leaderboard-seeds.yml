# `title` and `summary` replace the source's wording on the site.
entry: https://example.org/papers/024
by: sample-editor
date: 2026-10-08
pick: true
tags: [benchmarks]
title: "Sample: Three Seeds Are Too Few to Rank a Leaderboard"
summary: >-
  With three runs per method, a comparison finds the true winner only about half
  the time. Sharing the data order and rerunning only the close contests gives
  a dependable ranking for much less computation.
