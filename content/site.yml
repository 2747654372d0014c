# A sample site: every entry, author and note in it is invented.
title: Winnow Sample
url: https://example.org/winnow/
description: Invented papers and posts that show what a Winnow site can do.
languages: [en, zh]
translations:
  zh:
    title: Winnow 示例站
    description: 用虚构的论文和文章展示 Winnow 站点的各项功能。
curators: [sample-curator, sample-editor]
interests:
  phrases: [optimizers, language agents]
