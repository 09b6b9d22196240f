version: 1
title: ValorBrain's retrieval figures
source: ValorBrain's documentation, "Evaluation and benchmarks". No per-question retrieval results were found.
runs:
  # R@k is the source's name. It does not say whether that is any gold item or their mean share.
  locomo: {metric: R@10, score: 96.58%, n: 1986, questions: LoCoMo}
  locomo-earlier: {metric: R@10, score: 97.4%, n: 1986, questions: LoCoMo}
  longmemeval: {metric: R@10, score: 97.6%, n: 500, questions: LongMemEval-S}
  dense: {metric: R@10, score: 63.5%, questions: LoCoMo}
  dense-earlier: {metric: R@10, score: 32.7%, questions: LoCoMo}
  engram: {metric: R@5, score: 93.9%, questions: LoCoMo}
claims:
  - {id: V1, kind: score, run: locomo, says: Evidence R@10 on LoCoMo is 96.58%}
  - {id: V2, kind: score, run: locomo, metric: R@1, value: 69.4%, says: R@1 is 69.4%}
  - {id: V3, kind: score, run: locomo, metric: R@5, value: 91.3%, says: R@5 is 91.3%}
  - {id: V4, kind: score, run: longmemeval, metric: R@5, value: 95.2%, says: "R@5 on LongMemEval-S is 95.2%, pending a re-check"}
  - {id: V5, kind: score, run: longmemeval, says: "R@10 there is 97.6%, pending a re-check"}
  - {id: V6, kind: beats, run: locomo-earlier, against: locomo, says: The gap to a withdrawn 97.4% is systematic and not noise}
  - {id: V7, kind: gap, run: dense, against: dense-earlier, value: 30.8 points, says: A new embedder lifted the dense leg by 30.8 points}
  - {id: V8, kind: comparable, metric: R@5, run: locomo, against: engram, says: Its recall can fairly be set against Engram's}
  - {id: V9, kind: other, says: "Two clean runs were identical, and the noise floor is 2 documents", needs: the rows of both runs}
