version: 1
title: Published LoCoMo runs, side by side
source: >-
  The result files at the addresses below, from Mem0, Zep, Memobase, MemPalace, Agent Memory Benchmark and
  dial481/locomo-audit. The comparisons are ones that a reader might make, and are not quoted from them.
runs:
  mem0-top200:
    system: Mem0
    url: https://github.com/mem0ai/memory-benchmarks/blob/4b61c5d31b9c668a12b4f5e78064248a02c82d2b/results/platform/locomo_results.json
    sha256: 36338fa6c1ca38bcf9e3fc33a5cbc3b6e53bdc4bafaeeaee0947cf13b5527911
    metric: accuracy
    right: 1410
    n: 1540
    questions: LoCoMo
    judge: gpt-5
  mem0-top50:
    system: Mem0
    url: https://github.com/mem0ai/memory-benchmarks/blob/4b61c5d31b9c668a12b4f5e78064248a02c82d2b/results/platform/locomo_top50_results.json
    sha256: b4bc12d41b9864aaac747a9b58d8609ba3a0d7780ea39857d5b87a83ef3dc45a
    metric: accuracy
    right: 1273
    n: 1540
    questions: LoCoMo
    judge: gpt-5
  zep:
    system: Zep
    url: https://github.com/getzep/zep-papers/blob/4b7f26cc76cca20743314ba9acb8c2cb6adc42f6/kg_architecture_agent_memory/locomo_eval/data/zep_locomo_grades.json
    sha256: 2ecb701017bb007306e88abd1af88a9cddac06098e6a7f666e4640aadce23fc6
    metric: accuracy
    right: 1157
    n: 1540
    questions: LoCoMo
  memobase-0503:
    system: Memobase
    url: https://github.com/memodb-io/memobase/blob/358c16bbc6d687937d79bc2f984a11c3be8da901/docs/experiments/locomo-benchmark/fixture/memobase/memobase_eval_0503_3000.json
    sha256: 3e5623255997b7d42297f1e1d687295e6e8ecc745338fed5e09697bad5400ee5
    metric: accuracy
    right: 1092
    n: 1540
    questions: LoCoMo
  memobase-0710:
    system: Memobase
    url: https://github.com/memodb-io/memobase/blob/358c16bbc6d687937d79bc2f984a11c3be8da901/docs/experiments/locomo-benchmark/fixture/memobase/memobase_eval_0710_3000.json
    sha256: 171489e7a60dd6275027a9897270ad5a9bce83193c2b64863ecd43eba9582b5a
    metric: accuracy
    right: 1167
    n: 1540
    questions: LoCoMo
  full-context:
    system: Full context
    url: https://github.com/dial481/locomo-audit/blob/9493fb4b4af4256ed17a18e8fd0b3cfdeec29539/fc-baseline/results/gpt-4.1-mini-cot/eval_results.json
    sha256: 7fa10ba1d8976bdc215172f9d4e1840c015644b28e8e97de840b690051e354f3
    metric: accuracy
    right: 1427
    n: 1540
    questions: LoCoMo
    judge: gpt-4o-mini
  full-context-short:
    system: Full context
    url: https://github.com/dial481/locomo-audit/blob/9493fb4b4af4256ed17a18e8fd0b3cfdeec29539/fc-baseline/results/gpt-4.1-mini-memos/eval_results.json
    sha256: f573c091606b5c7691d7801ef30aada0bc8c54e406e31da3a2f807ab1ffa02e8
    metric: accuracy
    right: 1264
    n: 1540
    questions: LoCoMo
    judge: gpt-4o-mini
  vague-wrong-answers:
    system: Wrong answers
    url: https://github.com/dial481/locomo-audit/blob/9493fb4b4af4256ed17a18e8fd0b3cfdeec29539/ap-baseline/v2/ap_eval_results_scored.json
    sha256: 3c32acbdcf667967a4e1f9f541b06566ae5e7361dc92f79f9043af7d068adc6b
    metric: accuracy
    right: 966
    n: 1540
    questions: LoCoMo
  cognee:
    system: Cognee
    url: https://github.com/vectorize-io/agent-memory-benchmark/blob/de83fa7816ab6bbb8a0ed63916f49f65300fb74b/outputs/locomo/cognee/rag/locomo10.json.gz
    sha256: e71811ef87b28cc7b267576dc1f5453cd6e9b8d577d5d221e50ea0aaf588c111
    metric: accuracy
    right: 122
    n: 152
    questions: LoCoMo
    judge: gemini-2.5-flash-lite
  mempalace-hybrid:
    system: MemPalace
    url: https://github.com/MemPalace/mempalace/blob/9b7cfc9940846f9bb06bdfe40476ca34b504ab4b/benchmarks/results_locomo_hybrid_session_top10_20260414_1649.json
    sha256: f7f11bad92cf7406a6e93aa776524bf97d0bc84032786e62585835a4582a1dcf
    metric: hit@10
    right: 1836
    n: 1982
    questions: LoCoMo
  mempalace-raw:
    system: MemPalace
    url: https://github.com/MemPalace/mempalace/blob/9b7cfc9940846f9bb06bdfe40476ca34b504ab4b/benchmarks/results_locomo_raw_session_top10_20260414_1634.json
    sha256: b8bc53a7a0595786fdff470dedd28dc6819d414619acd432748f443c6c907041
    metric: hit@10
    right: 1287
    n: 1982
    questions: LoCoMo
claims:
  - {id: S1, kind: score, run: mem0-top200,
     says: "Mem0, retrieving 200 memories, answers 1,410 of 1,540 questions correctly"}
  - {id: S2, kind: score, run: mem0-top50,
     says: "Mem0, retrieving 50 memories, answers 1,273 of 1,540 questions correctly"}
  - {id: S3, kind: score, run: zep, says: "Zep answers 1,157 of 1,540 questions correctly"}
  - {id: S4, kind: score, run: memobase-0503, says: "Memobase's earlier run answers 1,092 of 1,540 questions correctly"}
  - {id: S5, kind: score, run: memobase-0710, says: "Memobase's later run answers 1,167 of 1,540 questions correctly"}
  - {id: S6, kind: score, run: full-context,
     says: "A reader with the full context and a prompt to reason answers 1,427 of 1,540 questions correctly"}
  - {id: S7, kind: score, run: full-context-short,
     says: "A reader with the full context and a prompt to be brief answers 1,264 of 1,540 questions correctly"}
  - {id: S8, kind: score, run: vague-wrong-answers,
     says: "A judge passes 966 of 1,540 vague, wrong answers, by the majority of its three votes"}
  - {id: S9, kind: score, run: cognee, says: Cognee answers 122 of 152 questions correctly}
  - {id: S10, kind: score, run: mempalace-hybrid,
     says: "MemPalace's hybrid search has an evidence session in its top 10 for 1,836 of 1,982 questions"}
  - {id: S11, kind: score, run: mempalace-raw,
     says: "MemPalace's raw search has an evidence session in its top 10 for 1,287 of 1,982 questions"}
  - {id: C1, kind: beats, run: mem0-top200, against: mem0-top50,
     says: Mem0 answers more questions correctly when it retrieves 200 memories than with 50}
  - {id: C2, kind: beats, run: memobase-0710, against: memobase-0503, says: Memobase's later run beats its earlier one}
  - {id: C3, kind: beats, run: mempalace-hybrid, against: mempalace-raw, says: MemPalace's hybrid search beats its raw search}
  - {id: C4, kind: beats, run: full-context, against: full-context-short,
     says: "With the full context, a prompt to reason beats a prompt to be brief"}
  - {id: C5, kind: beats, run: full-context, against: mem0-top200,
     says: A reader with the full context and no memory system beats Mem0 with 200 memories}
  - {id: C6, kind: beats, run: mempalace-hybrid, against: mem0-top200, says: MemPalace's 92.6% beats Mem0's 91.6%}
  - {id: C7, kind: beats, run: cognee, against: zep, says: Cognee's 80.3% beats Zep's 75.1%}
