version: 1
title: Titen on LongMemEval-S
source: Titen's benchmark report, with its tables from github.com/RamaAditya49/titen (docs/testing).
address: https://github.com/RamaAditya49/titen
runs:
  titen:
    system: Titen
    url: https://github.com/RamaAditya49/titen/blob/3eae3f659cb3b2811d10e9136ebad9923d323c90/docs/testing/results/2026-08-07-evidence-ranking/titen-fts-500-passA.ranked.json
    sha256: bb7dfb8b39182ed243e577cf9693c0651d0db5028652a07ba55e09973daf68e4
    gold:
      url: https://github.com/mem0ai/memory-benchmarks/blob/4b61c5d31b9c668a12b4f5e78064248a02c82d2b/results/platform/longmemeval_top50_results.json
      sha256: 8bbf06e4205dce1df9c2dff9a9ddf99074865ca40019e1c5a10f0d3a37b4275c
    metric: hit@1
    score: 0.880
    n: 500
    questions: LongMemEval-S
    documented: its recall@k counts any gold session
  cosine: {system: Cosine control, metric: hit@1, score: 0.854, n: 500, questions: LongMemEval-S}
  minilm: {system: MiniLM lane, metric: hit@1, score: 0.804, n: 500, questions: LongMemEval-S}
  fastembed: {system: fastembed lane, metric: hit@1, score: 0.772, n: 500, questions: LongMemEval-S}
  rerank-best: {system: Titen, metric: hit@1, score: 0.886, n: 500, questions: LongMemEval-S}
  rerank-coverage: {system: Titen, metric: hit@1, score: 0.844, n: 500, questions: LongMemEval-S}
  rerank-idf: {system: Titen, metric: hit@1, score: 0.848, n: 500, questions: LongMemEval-S}
  mem0-60: {system: Mem0 OSS, metric: hit@1, score: 0.8333, n: 60, questions: LongMemEval-S subsample}
  titen-vector-60: {system: Titen, metric: hit@1, score: 0.8833, n: 60, questions: LongMemEval-S subsample}
  verbatim-60: {system: Verbatim control, metric: hit@1, score: 0.8500, n: 60, questions: LongMemEval-S subsample}
claims:
  - {id: T1, kind: score, run: titen, says: Titen's keyword search alone reaches a recall@1 of 0.880 on LongMemEval-S}
  - {id: T2, kind: score, run: titen, metric: mrr@10, value: 0.9147,
     says: Titen's keyword search has an MRR@10 of 0.9147}
  - {id: T3, kind: score, run: cosine,
     says: "A cosine control, which ranks sessions by their embeddings, reaches a recall@1 of 0.854"}
  - {id: T4, kind: sign-test, run: titen, against: cosine, wins: 44, losses: 31, ties: 425, p: 0.165,
     says: "Against the cosine control, Titen wins 44 questions, loses 31 and ties 425, at p = 0.165"}
  - {id: T5, kind: parity, run: titen, against: cosine, wins: 44, losses: 31, ties: 425,
     says: Titen and the cosine control are on par in recall@1}
  - {id: T6, kind: beats, run: titen, against: minilm,
     says: Titen's lead in recall@1 over search with MiniLM embeddings (0.804) is significant}
  - {id: T7, kind: beats, run: titen, against: fastembed,
     says: Titen's lead in recall@1 over search with fastembed's embeddings (0.772) is significant}
  - {id: T8, kind: saturated, run: {run: titen, score: 0.982}, metric: hit@10, low: 0.97, high: 0.99,
     says: "Recall@10 is saturated, with Titen among the systems at 0.97 to 0.99"}
  - {id: T9, kind: saturated, run: {run: titen, score: 0.960}, metric: hit@5, low: 0.97, high: 0.99,
     says: "Recall@5 is saturated, with Titen among the systems at 0.97 to 0.99"}
  - {id: T10, kind: score, run: mem0-60, says: Mem0 OSS has a recall@1 of 0.8333 on a subsample of 60 questions}
  - {id: T11, kind: score, run: titen-vector-60,
     says: Titen with keywords and vectors has a recall@1 of 0.8833 on a subsample of 60 questions}
  - {id: T12, kind: score, run: verbatim-60,
     says: "A verbatim control, which embeds raw sessions, has a recall@1 of 0.8500 on a subsample of 60 questions"}
  - {id: T13, kind: sign-test, run: mem0-60, against: titen-vector-60, wins: 2, losses: 5, ties: 53, p: 0.45,
     says: "Against Titen with vectors, Mem0 OSS wins 2 questions, loses 5 and ties 53, at p = 0.45"}
  - {id: T14, kind: sign-test, run: mem0-60, against: verbatim-60, wins: 3, losses: 4, ties: 53, p: 1.0,
     says: "Against the verbatim control, Mem0 OSS wins 3 questions, loses 4 and ties 53, at p = 1.0"}
  - {id: T15, kind: sign-test, run: mem0-60, against: verbatim-60, wins: 3, losses: 4, ties: 53, p: ">0.05",
     says: "On 60 questions, Mem0 OSS's extraction of memories shows no measurable gain over embedding sessions
       verbatim"}
  - {id: T16, kind: score, run: titen, metric: hit@10, value: 0.982,
     says: A perfect rerank of Titen's top 10 would give a recall@1 of 0.982}
  - {id: T17, kind: sign-test, run: rerank-best, against: titen, wins: 9, losses: 6, ties: 485, p: 0.61,
     says: "The best reranking signal tried adds 0.6 points to Titen's recall@1, at p = 0.61"}
  # Six signals were tried; `family` holds the p-values of the other five, from the repository.
  - {id: T18, kind: beats, run: titen, against: rerank-coverage, wins: 30, losses: 12, ties: 458,
     family: [0.0293, 0.3105, 0.8036, 1, 0.6072],
     says: Reranking by coverage of the question's words makes Titen's recall@1 significantly worse}
  - {id: T19, kind: beats, run: titen, against: rerank-idf, wins: 32, losses: 16, ties: 452,
     family: [0.0079, 0.3105, 0.8036, 1, 0.6072],
     says: Reranking by IDF-weighted coverage makes Titen's recall@1 significantly worse}
  - {id: T20, kind: other, run: mem0-60, needs: the ingest logs of each worker,
     says: "Mem0 OSS took 2,981 LLM calls and about 80 summed hours to ingest the sessions of 60 questions"}
  - {id: T21, kind: other, run: titen, needs: the synthetic corpus and its ranked lists,
     says: Titen's recall@1 falls from 1.00 to 0.49 as a synthetic store grows}
