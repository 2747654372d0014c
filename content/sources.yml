# Both sources are local files, so this site needs no network.
# For a live source, replace `file` with `arxiv: cs.LG` or the `url` of a feed.
- name: papers
  file: samples/papers.atom
  label: Sample papers

- name: posts
  file: samples/posts.xml
  label: Sample posts
