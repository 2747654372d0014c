# Give `url` and `title` to add a page that is in none of the sources.
url: https://example.org/playground/optimizers
title: "Sample: An Interactive Playground for Optimizers"
by: sample-curator
date: 2026-10-09
pick: true
tags: [optimizers]
note: |
  Drag the starting point across $f(x, y) = x^2 + 25 y^2$ and watch momentum
  overshoot the valley.
