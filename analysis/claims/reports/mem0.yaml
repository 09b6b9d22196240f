version: 1
title: Mem0's temporal reasoning release
source: Mem0's blog post of May 2026, with its counts and April rows from github.com/mem0ai/memory-benchmarks.
runs:
  april:
    url: https://github.com/mem0ai/memory-benchmarks/blob/4b61c5d31b9c668a12b4f5e78064248a02c82d2b/results/platform/longmemeval_results.json
    sha256: 58bd6d8934a54d8cd568ef481bbd3e37270c2c74a5d59713b661d4c3ddb332a1
    metric: accuracy
    score: 93.4%
    n: 500
    questions: LongMemEval-S
  may: {metric: accuracy, score: 94.4%, n: 500, questions: LongMemEval-S, cost: 7000}
  april-locomo:
    url: https://github.com/mem0ai/memory-benchmarks/blob/4b61c5d31b9c668a12b4f5e78064248a02c82d2b/results/platform/locomo_results.json
    sha256: 36338fa6c1ca38bcf9e3fc33a5cbc3b6e53bdc4bafaeeaee0947cf13b5527911
    metric: accuracy
    score: 91.6%
    n: 1540
    questions: LoCoMo
  may-locomo: {metric: accuracy, score: 92.5%, right: 1425, n: 1540, questions: LoCoMo}
  full-context: {cost: 25000}
claims:
  - {id: M1, kind: score, run: april, says: The LongMemEval baseline is 93.4%}
  - {id: M2, kind: score, run: april, slice: temporal-reasoning, n: 133, value: 93.2%, says: Its temporal reasoning is 93.2%}
  - {id: M3, kind: score, run: april, slice: multi-session, n: 133, value: 86.5%, says: Its multi-session score is 86.5%}
  - {id: M4, kind: score, run: april, slice: single-session-assistant, n: 56, value: 100.0%, says: Its assistant score is 100%}
  - {id: M5, kind: score, run: may, says: The new release scores 94.4%}
  - {id: M6, kind: beats, run: may, against: april, says: That improves on the baseline}
  - {id: M7, kind: beats, slice: temporal-reasoning, n: 133, value: 3.8 points, run: {run: may, score: 97.0%},
     against: {run: april, score: 93.2%}, says: Temporal reasoning makes a meaningful gain of 3.8 points}
  - {id: M8, kind: beats, slice: multi-session, n: 133, value: 1.5 points, run: {run: may, score: 88.0%},
     against: {run: april, score: 86.5%}, says: Multi-session makes a meaningful gain of 1.5 points}
  - {id: M9, kind: gap, slice: knowledge-update, n: 78, value: -2.6 points, run: {run: may, right: 73},
     against: {run: april, right: 75}, says: Knowledge updates lose 2.6 points}
  - {id: M10, kind: score, run: may, slice: single-session-assistant, n: 56, value: 98.2%, says: The assistant score drops to 98.2%}
  - {id: M11, kind: score, run: may-locomo, says: The new release scores 92.5% on LoCoMo}
  - {id: M12, kind: beats, run: may-locomo, against: {run: april-locomo, right: 1410}, says: That improves on April's LoCoMo run}
  - {id: M13, kind: other, says: The largest LoCoMo gains are temporal and multi-hop,
     needs: "the new rows, or both releases' category scores at one cutoff; the new ones are published as means over four"}
  - {id: M14, kind: cost-ratio, run: full-context, against: may, of: tokens, low: 3, high: 4,
     says: "Under 7,000 tokens is 3 to 4 times cheaper than a full context of 25,000"}
  - {id: M15, kind: other, says: Memory decay leaves median search latency unchanged, needs: per-question latencies with and without it}
