version: 1
title: Mem0's temporal reasoning release
source: Mem0's blog post of May 2026, with its counts and April rows from github.com/mem0ai/memory-benchmarks.
address: https://github.com/mem0ai/memory-benchmarks
runs:
  april:
    system: Mem0
    url: https://github.com/mem0ai/memory-benchmarks/blob/4b61c5d31b9c668a12b4f5e78064248a02c82d2b/results/platform/longmemeval_results.json
    sha256: 58bd6d8934a54d8cd568ef481bbd3e37270c2c74a5d59713b661d4c3ddb332a1
    metric: accuracy
    score: 93.4%
    n: 500
    questions: LongMemEval-S
  may: {system: Mem0, metric: accuracy, score: 94.4%, n: 500, questions: LongMemEval-S, cost: 7000}
  april-locomo:
    system: Mem0
    url: https://github.com/mem0ai/memory-benchmarks/blob/4b61c5d31b9c668a12b4f5e78064248a02c82d2b/results/platform/locomo_results.json
    sha256: 36338fa6c1ca38bcf9e3fc33a5cbc3b6e53bdc4bafaeeaee0947cf13b5527911
    metric: accuracy
    score: 91.6%
    n: 1540
    questions: LoCoMo
  may-locomo: {system: Mem0, metric: accuracy, score: 92.5%, right: 1425, n: 1540, questions: LoCoMo}
  full-context: {system: Full context, cost: 25000}
claims:
  - {id: M1, kind: score, run: april, says: Mem0's April release scores 93.4% on LongMemEval}
  - {id: M2, kind: score, run: april, slice: temporal-reasoning, n: 133, value: 93.2%,
     says: Mem0's April release scores 93.2% on LongMemEval's temporal-reasoning questions}
  - {id: M3, kind: score, run: april, slice: multi-session, n: 133, value: 86.5%,
     says: Mem0's April release scores 86.5% on LongMemEval's multi-session questions}
  - {id: M4, kind: score, run: april, slice: single-session-assistant, n: 56, value: 100.0%,
     says: Mem0's April release scores 100% on LongMemEval's single-session-assistant questions}
  - {id: M5, kind: score, run: may, says: Mem0's May release scores 94.4% on LongMemEval}
  - {id: M6, kind: beats, run: may, against: april,
     says: Mem0's May release improves on its April release on LongMemEval}
  - {id: M7, kind: beats, slice: temporal-reasoning, n: 133, value: 3.8 points, run: {run: may, score: 97.0%},
     against: {run: april, score: 93.2%},
     says: Mem0's May release makes a meaningful gain of 3.8 points on LongMemEval's temporal-reasoning questions}
  - {id: M8, kind: beats, slice: multi-session, n: 133, value: 1.5 points, run: {run: may, score: 88.0%},
     against: {run: april, score: 86.5%},
     says: Mem0's May release makes a meaningful gain of 1.5 points on LongMemEval's multi-session questions}
  - {id: M9, kind: gap, slice: knowledge-update, n: 78, value: -2.6 points, run: {run: may, right: 73},
     against: {run: april, right: 75},
     says: Mem0's May release loses 2.6 points on LongMemEval's knowledge-update questions}
  - {id: M10, kind: score, run: may, slice: single-session-assistant, n: 56, value: 98.2%,
     says: Mem0's May release drops to 98.2% on LongMemEval's single-session-assistant questions}
  - {id: M11, kind: score, run: may-locomo, says: Mem0's May release scores 92.5% on LoCoMo}
  - {id: M12, kind: beats, run: may-locomo, against: {run: april-locomo, right: 1410},
     says: Mem0's May release improves on its April release on LoCoMo}
  - {id: M13, kind: other, run: may-locomo,
     needs: "May's rows, or both releases' category scores at one retrieval cut-off; May's are means over four",
     says: The largest gains of Mem0's May release on LoCoMo are on temporal and multi-hop questions}
  - {id: M14, kind: cost-ratio, run: full-context, against: may, of: tokens, low: 3, high: 4,
     says: "At under 7,000 tokens a question, Mem0 costs 3 to 4 times less than a full context of 25,000 or more"}
  - {id: M15, kind: other, run: may, needs: per-question latencies with and without memory decay,
     says: Memory decay leaves Mem0's median search latency effectively unchanged}
