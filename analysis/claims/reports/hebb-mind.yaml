version: 1
title: Hebb Mind against MemPalace on LoCoMo
source: >-
  Hebb Mind's comparison page, and eval/reports/locomo/matrix/SUMMARY.md in github.com/afx-team/hebb-mind.
  MemPalace's definitions are from benchmarks/BENCHMARKS.md in github.com/MemPalace/mempalace at 9b7cfc99.
address: https://github.com/afx-team/hebb-mind
runs:
  hebb-bge: {system: Hebb Mind, metric: hit@10, score: 94.14%, n: 1978, questions: LoCoMo}
  hebb-minilm: {system: Hebb Mind, metric: hit@10, score: 91.41%, n: 1978, questions: LoCoMo}
  hebb-e5: {system: Hebb Mind, metric: hit@10, score: 92.01%, n: 1978, questions: LoCoMo}
  hebb-bge-rerank: {system: Hebb Mind, metric: hit@10, score: 95.75%, n: 1978, questions: LoCoMo}
  hebb-minilm-rerank: {system: Hebb Mind, metric: hit@10, score: 94.69%, n: 1978, questions: LoCoMo}
  hebb-e5-rerank: {system: Hebb Mind, metric: hit@10, score: 94.44%, n: 1978, questions: LoCoMo}
  mempalace-minilm:
    system: MemPalace
    url: https://github.com/MemPalace/mempalace/blob/9b7cfc9940846f9bb06bdfe40476ca34b504ab4b/benchmarks/results_locomo_hybrid_session_top10_20260414_1649.json
    sha256: f7f11bad92cf7406a6e93aa776524bf97d0bc84032786e62585835a4582a1dcf
    metric: hit@10
    score: 92.63%
    n: 1982
    one_run: true
    questions: LoCoMo
  mempalace-bge:
    {system: MemPalace, metric: recall@10, score: 92.4%, n: 1986, questions: LoCoMo,
     documented: "by MemPalace's BENCHMARKS.md, where it shares a column and a scorer with its mean recall of 88.9%"}
  mempalace-haiku:
    {system: MemPalace, metric: recall@15, score: 96.3%, n: 1986, questions: LoCoMo,
     documented: "by MemPalace's BENCHMARKS.md, where it is a top-15 run scored by mean recall"}
claims:
  - {id: H1, kind: score, run: hebb-bge,
     says: Hebb Mind reaches a hit@10 of 94.14% on LoCoMo with the bge-large embedder}
  - {id: H2, kind: score, run: hebb-minilm, says: Hebb Mind reaches a hit@10 of 91.41% with the MiniLM embedder}
  - {id: H3, kind: score, run: hebb-bge-rerank,
     says: Hebb Mind reaches a hit@10 of 95.75% with bge-large and a reranker}
  - {id: H4, kind: score, run: hebb-minilm-rerank,
     says: Hebb Mind reaches a hit@10 of 94.69% with MiniLM and a reranker}
  - {id: H5, kind: score, run: mempalace-minilm, metric: recall@10, n: 1986, value: 88.9%,
     says: MemPalace's published 88.9% with the MiniLM embedder is mean recall@10}
  - {id: H6, kind: score, run: mempalace-minilm, says: MemPalace's run with MiniLM has a hit@10 of 92.63%}
  - {id: H7, kind: score, run: mempalace-minilm, n: 1986,
     says: "The hit@10 of 92.63% that Hebb Mind works out for MemPalace is of all 1,986 questions"}
  - {id: H8, kind: comparable, run: hebb-bge, against: mempalace-bge,
     says: Hebb Mind and MemPalace are compared on hit@10 throughout}
  - {id: H9, kind: beats, run: hebb-bge, against: mempalace-bge, value: 1.74 points,
     says: "With the bge-large embedder, Hebb Mind (94.14%) leads MemPalace (92.4%) by 1.74 points"}
  - {id: H10, kind: beats, run: hebb-bge-rerank, against: mempalace-bge, value: 3.35 points,
     says: "With bge-large and its reranker, Hebb Mind (95.75%) leads MemPalace (92.4%) by 3.35 points"}
  - {id: H11, kind: score, run: hebb-bge, metric: recall@10, value: 0.899,
     says: "Hebb Mind's mean recall@10 with bge-large is 0.899, by the summary in its repository"}
  - {id: H12, kind: gap, run: hebb-bge-rerank, against: mempalace-haiku, value: -0.55 points,
     says: Hebb Mind with its reranker (95.75%) is 0.55 points behind MemPalace with an LLM as reranker (96.3%)}
  - {id: H13, kind: gap, run: hebb-minilm, against: mempalace-minilm, value: -1.22 points,
     says: "With the MiniLM embedder, Hebb Mind trails MemPalace by 1.22 points of hit@10"}
  - {id: H14, kind: beats, value: 2.06 points, run: {run: hebb-minilm-rerank, config: reranker},
     against: {run: mempalace-minilm, config: no reranker},
     says: "With MiniLM and its reranker, Hebb Mind leads MemPalace's MiniLM run by 2.06 points of hit@10"}
  - {id: H15, kind: beats, run: hebb-bge-rerank, against: hebb-bge, value: 1.61 points,
     says: Hebb Mind's reranker adds 1.61 points of hit@10 with the bge-large embedder}
  - {id: H16, kind: beats, run: hebb-minilm-rerank, against: hebb-minilm, value: 3.28 points,
     says: Hebb Mind's reranker adds 3.28 points of hit@10 with the MiniLM embedder}
  - {id: H17, kind: beats, run: hebb-e5-rerank, against: hebb-e5, value: 2.43 points,
     says: Hebb Mind's reranker adds 2.43 points of hit@10 with the e5-small embedder}
  - {id: H18, kind: beats, run: hebb-minilm-rerank, against: hebb-bge,
     says: Hebb Mind with MiniLM and its reranker edges past Hebb Mind with bge-large and no reranker}
  # These are the questions with no evidence string of the exact form D<session>:<turn>.
  - {id: H19, kind: count, system: Hebb Mind, run: mempalace-minilm, slice: adversarial, value: 8,
     ids: [conv-26_q30, conv-26_q37, conv-26_q46, conv-49_q31, conv-49_q38, conv-49_q46, conv-50_q39, conv-50_q42],
     says: The 8 questions that Hebb Mind excludes for want of usable evidence are in LoCoMo's adversarial category}
  - {id: H20, kind: count, run: mempalace-bge, value: 1978,
     says: "MemPalace has Hebb Mind's policy of excluding questions, which leaves 1,978 of LoCoMo's 1,986"}
  - {id: H21, kind: other, run: hebb-bge, needs: per-question results from a deployed system,
     says: Hebb Mind's hit@10 of 91.4% and 94.1% are what a user gets in production}
