# Maharana et al. 2024, github.com/snap-research/locomo. Categories are numbered from 1 in this order.
name: LoCoMo
sizes: [1986, 1540]
categories: [multi-hop, temporal, open-domain, single-hop, adversarial]
clusters:
  - {name: conv-26, candidates: 19, counts: [32, 37, 13, 70, 47]}
  - {name: conv-30, candidates: 19, counts: [11, 26, 0, 44, 24], early: [79]}
  - {name: conv-41, candidates: 32, counts: [31, 27, 8, 86, 41]}
  - {name: conv-42, candidates: 29, counts: [37, 40, 11, 111, 61]}
  - {name: conv-43, candidates: 29, counts: [31, 26, 14, 107, 64]}
  - {name: conv-44, candidates: 28, counts: [30, 24, 7, 62, 35]}
  - {name: conv-47, candidates: 31, counts: [20, 34, 13, 83, 40]}
  - {name: conv-48, candidates: 30, counts: [21, 42, 10, 118, 48]}
  - {name: conv-49, candidates: 25, counts: [37, 33, 13, 73, 40]}
  - {name: conv-50, candidates: 30, counts: [32, 32, 7, 87, 46]}
