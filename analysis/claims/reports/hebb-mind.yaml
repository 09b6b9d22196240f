version: 1
title: Hebb Mind against MemPalace on LoCoMo
source: >-
  Hebb Mind's comparison page, and eval/reports/locomo/matrix/SUMMARY.md in github.com/afx-team/hebb-mind.
  MemPalace's definitions are from benchmarks/BENCHMARKS.md in github.com/MemPalace/mempalace at 9b7cfc99.
runs:
  hebb-bge: {metric: hit@10, score: 94.14%, n: 1978, questions: LoCoMo}
  hebb-minilm: {metric: hit@10, score: 91.41%, n: 1978, questions: LoCoMo}
  hebb-e5: {metric: hit@10, score: 92.01%, n: 1978, questions: LoCoMo}
  hebb-bge-rerank: {metric: hit@10, score: 95.75%, n: 1978, questions: LoCoMo}
  hebb-minilm-rerank: {metric: hit@10, score: 94.69%, n: 1978, questions: LoCoMo}
  hebb-e5-rerank: {metric: hit@10, score: 94.44%, n: 1978, questions: LoCoMo}
  mempalace-minilm:
    url: https://github.com/MemPalace/mempalace/blob/9b7cfc9940846f9bb06bdfe40476ca34b504ab4b/benchmarks/results_locomo_hybrid_session_top10_20260414_1649.json
    sha256: f7f11bad92cf7406a6e93aa776524bf97d0bc84032786e62585835a4582a1dcf
    metric: hit@10
    score: 92.63%
    n: 1982
    questions: LoCoMo
  mempalace-bge:
    {metric: recall@10, score: 92.4%, n: 1986, questions: LoCoMo, documented: "the same column and scorer as its 88.9, in BENCHMARKS.md"}
  mempalace-haiku:
    {metric: recall@15, score: 96.3%, n: 1986, questions: LoCoMo, documented: "a top-15 run of the same scorer, in BENCHMARKS.md"}
claims:
  - {id: H1, kind: score, run: hebb-bge, says: Hebb Mind reaches 94.14% with bge-large}
  - {id: H2, kind: score, run: hebb-minilm, says: It reaches 91.41% with MiniLM}
  - {id: H3, kind: score, run: hebb-bge-rerank, says: It reaches 95.75% with bge-large and a reranker}
  - {id: H4, kind: score, run: hebb-minilm-rerank, says: It reaches 94.69% with MiniLM and a reranker}
  - {id: H5, kind: score, run: mempalace-minilm, metric: recall@10, n: 1986, value: 88.9%, says: MemPalace's 88.9% is mean recall}
  - {id: H6, kind: score, run: mempalace-minilm, says: The same run is 92.63% as hit@10}
  - {id: H7, kind: score, run: mempalace-minilm, n: 1986, says: "That 92.63% covers all 1,986 questions"}
  - {id: H8, kind: comparable, run: hebb-bge, against: mempalace-bge, says: Both sides are hit@10 throughout}
  - {id: H9, kind: beats, run: hebb-bge, against: mempalace-bge, value: 1.74 points, says: Hebb Mind leads by 1.74 points with bge-large}
  - {id: H10, kind: beats, run: hebb-bge-rerank, against: mempalace-bge, value: 3.35 points, says: With its reranker it leads by 3.35}
  - {id: H11, kind: beats, metric: recall@10, against: mempalace-bge,
     run: {run: hebb-bge, score: 0.899, documented: its own SUMMARY.md},
     says: "Hebb Mind leads with bge-large, checked on the mean recall that both publish"}
  - {id: H12, kind: gap, run: hebb-bge-rerank, against: mempalace-haiku, value: -0.55 points,
     says: It is 0.55 points behind MemPalace's LLM rerank}
  - {id: H13, kind: gap, run: hebb-minilm, against: mempalace-minilm, value: -1.22 points, says: It trails by 1.22 points with MiniLM}
  - {id: H14, kind: beats, value: 2.06 points, run: {run: hebb-minilm-rerank, config: reranker},
     against: {run: mempalace-minilm, config: no reranker}, says: With its reranker it leads MemPalace's MiniLM run by 2.06}
  - {id: H15, kind: beats, run: hebb-bge-rerank, against: hebb-bge, value: 1.61 points, says: The reranker adds 1.61 points to bge-large}
  - {id: H16, kind: beats, run: hebb-minilm-rerank, against: hebb-minilm, value: 3.28 points, says: It adds 3.28 to MiniLM}
  - {id: H17, kind: beats, run: hebb-e5-rerank, against: hebb-e5, value: 2.43 points, says: It adds 2.43 to e5-small}
  - {id: H18, kind: beats, run: hebb-minilm-rerank, against: hebb-bge, says: MiniLM with the reranker passes bge-large without}
  # These are the questions with no evidence string of the exact form D<session>:<turn>.
  - {id: H19, kind: count, run: mempalace-minilm, slice: adversarial, value: 8, says: The 8 excluded questions are adversarial,
     ids: [conv-26_q30, conv-26_q37, conv-26_q46, conv-49_q31, conv-49_q38, conv-49_q46, conv-50_q39, conv-50_q42]}
  - {id: H20, kind: count, run: mempalace-bge, value: 1978, says: "MemPalace excludes the same questions, which would leave 1,978"}
  - {id: H21, kind: other, says: These are the scores that users get in production, needs: per-question results from a deployed system}
