version: 1
title: ValorBrain's retrieval figures
source: ValorBrain's documentation, "Evaluation and benchmarks". No per-question retrieval results were found.
runs:
  # R@k is the source's name. It does not say whether that is any gold item or their mean share.
  locomo: {system: ValorBrain, metric: R@10, score: 96.58%, n: 1986, questions: LoCoMo}
  locomo-earlier: {system: ValorBrain, metric: R@10, score: 97.4%, n: 1986, questions: LoCoMo}
  longmemeval: {system: ValorBrain, metric: R@10, score: 97.6%, n: 500, questions: LongMemEval-S}
  dense: {system: ValorBrain, metric: R@10, score: 63.5%, questions: LoCoMo}
  dense-earlier: {system: ValorBrain, metric: R@10, score: 32.7%, questions: LoCoMo}
  engram: {system: Engram, metric: R@5, score: 93.9%, questions: LoCoMo}
claims:
  - {id: V1, kind: score, run: locomo, says: ValorBrain's retrieval recall R@10 on LoCoMo is 96.58%}
  - {id: V2, kind: score, run: locomo, metric: R@1, value: 69.4%, says: ValorBrain's R@1 on LoCoMo is 69.4%}
  - {id: V3, kind: score, run: locomo, metric: R@5, value: 91.3%, says: ValorBrain's R@5 on LoCoMo is 91.3%}
  - {id: V4, kind: score, run: longmemeval, metric: R@5, value: 95.2%,
     says: "ValorBrain's R@5 on LongMemEval-S is 95.2%, pending a re-check"}
  - {id: V5, kind: score, run: longmemeval, says: "ValorBrain's R@10 on LongMemEval-S is 97.6%, pending a re-check"}
  - {id: V6, kind: beats, run: locomo-earlier, against: locomo,
     says: "The gap between ValorBrain's withdrawn R@10 of 97.4% on LoCoMo and its present 96.58% is systematic, not
       noise"}
  - {id: V7, kind: gap, run: dense, against: dense-earlier, value: 30.8 points,
     says: A new embedder lifted the R@10 of ValorBrain's embedding search alone by 30.8 points on LoCoMo}
  - {id: V8, kind: comparable, metric: R@5, run: locomo, against: engram,
     says: "ValorBrain's R@5 on LoCoMo can fairly be set against that of Engram, another memory system"}
  - {id: V9, kind: other, run: locomo, needs: the rows of both runs,
     says: "Two clean runs of ValorBrain on LoCoMo were identical, and its noise floor is 2 documents either way"}
