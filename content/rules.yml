# Order matters: an entry takes the earliest verdict that matches it, but collects
# boosts and tags from every matching rule. A pick or hide annotation overrides the verdict.

# Keep advertising off the site. Both keys must match.
- name: Sponsored posts
  match:
    source: [posts]
    regex: ['\[(Sponsored|Advertisement)\]']
  verdict: hide

# Surveys wait in the inbox until a curator has looked at them.
- name: Surveys
  match:
    title: [survey]
  verdict: hold

# `text` searches titles and summaries. `not` leaves out the particle of the same name.
- name: Muon
  match:
    text: [muon]
    not:
      title: [collider]
  verdict: select
  boost: 15
  tags: [optimizers]

# Follow an author.
- name: Followed authors
  match:
    author: ["D. Exémple"]
  verdict: select
  tags: [theory]

# With no verdict, a rule affects only scores and tags.
- name: Robotics
  match:
    category: [cs.RO]
  boost: 5
  tags: [robotics]

# Favour papers that link to their code.
- name: Code available
  match:
    regex: ['[Cc]ode is available at https?://']
  boost: 10
  tags: [code]
