version: 1
title: Lunaris on PersonaMem 32k
source: >-
  Lunaris's PersonaMem report, with its tables from scripts/bench/pm/RESULTS.md in github.com/pilotspace/lunaris.
  The questions are from github.com/vectorize-io/agent-memory-benchmark.
runs:
  memory: {metric: accuracy, score: 75.0%, n: 589, questions: PersonaMem 32k}
  no-memory: {metric: accuracy, score: 41.9%, n: 589, questions: PersonaMem 32k}
  two-readers: {metric: accuracy, score: 81.8%, n: 589, questions: PersonaMem 32k}
  questions:
    url: https://github.com/vectorize-io/agent-memory-benchmark/blob/de83fa7816ab6bbb8a0ed63916f49f65300fb74b/data/personamem/32k/queries.json.gz
    sha256: a5207c2c29a5b60cf2311c2413b14dcc67e8f889a75f1e3760dc931ee09f866a
    n: 589
claims:
  - {id: L1, kind: score, run: memory, says: Lunaris scores 75.0% with memory}
  - {id: L2, kind: score, run: no-memory, says: The same reader scores 41.9% without}
  - {id: L3, kind: beats, run: memory, against: no-memory, value: 33.1 points, says: Memory lifts it by 33.1 points}
  - {id: L4, kind: other, says: That lift is larger than Tencent's 28 points,
     needs: "Tencent's split and reader, which the report notes are not published"}
  - {id: L5, kind: beats, slice: recall_user_shared_facts, n: 129, run: {run: memory, score: 78.3%},
     against: {run: no-memory, score: 2.3%}, says: Fact recall rises from 2.3% to 78.3%}
  - {id: L6, kind: count, run: memory, of: wrong, value: 147, says: The first reader got 147 questions wrong}
  - {id: L7, kind: sign-test, run: two-readers, against: memory, wins: 40, losses: 0,
     says: "A second reader fixed 40 of them, for an oracle bound of 81.8%"}
  - {id: L8, kind: count, run: questions, slice: suggest_new_ideas, n: 93, value: 93, says: 93 questions ask for new ideas}
  - {id: L9, kind: blind, run: questions, rule: shortest, slice: suggest_new_ideas, n: 93, value: 98.9%,
     says: The shortest option scores 98.9% on them}
  - {id: L10, kind: blind, run: questions, rule: shortest, except: [suggest_new_ideas], low: 0.0%, high: 15.5%,
     says: It scores 0 to 15.5% in every other category}
  - {id: L11, kind: length, run: questions, slice: suggest_new_ideas, of: right, value: 245, says: Their right options average 245 characters}
  - {id: L12, kind: length, run: questions, slice: suggest_new_ideas, of: wrong, value: 564, says: Their wrong options average 564}
  - {id: L13, kind: length, run: questions, slice: suggest_new_ideas, of: ratio, value: 2.3, says: That is 2.3 times as long}
  - {id: L14, kind: no-leak, run: questions, except: [suggest_new_ideas], against: no-memory,
     says: "Only that category can be answered blind, so 75.0% is understated"}
  - {id: L15, kind: beats, slice: suggest_new_ideas, n: 93, run: {run: no-memory, right: 49}, against: {run: memory, right: 43},
     says: Memory does net harm in that category}
  - {id: L16, kind: count, run: memory, of: errors, value: 0, says: The run had no errors}
