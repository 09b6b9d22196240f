version: 1
title: Lunaris on PersonaMem 32k
source: >-
  Lunaris's PersonaMem report, with its tables from scripts/bench/pm/RESULTS.md in github.com/pilotspace/lunaris.
  The questions are from github.com/vectorize-io/agent-memory-benchmark.
address: https://github.com/pilotspace/lunaris
runs:
  memory: {system: Lunaris, metric: accuracy, score: 75.0%, n: 589, questions: PersonaMem 32k}
  no-memory: {system: No memory, metric: accuracy, score: 41.9%, n: 589, questions: PersonaMem 32k}
  two-readers: {system: Lunaris, metric: accuracy, score: 81.8%, n: 589, questions: PersonaMem 32k}
  questions:
    system: PersonaMem
    url: https://github.com/vectorize-io/agent-memory-benchmark/blob/de83fa7816ab6bbb8a0ed63916f49f65300fb74b/data/personamem/32k/queries.json.gz
    sha256: a5207c2c29a5b60cf2311c2413b14dcc67e8f889a75f1e3760dc931ee09f866a
    n: 589
claims:
  - {id: L1, kind: score, run: memory, says: A reader with Lunaris as its memory scores 75.0% on PersonaMem}
  - {id: L2, kind: score, run: no-memory, says: "With no memory, Lunaris's reader scores 41.9% on PersonaMem"}
  - {id: L3, kind: beats, run: memory, against: no-memory, value: 33.1 points,
     says: Lunaris's memory lifts its reader's score by 33.1 points}
  - {id: L4, kind: other, run: memory,
     needs: "Tencent's split and reader, which the report notes are not published",
     says: "Lunaris's lift of 33.1 points exceeds TencentDB Agent Memory's 28, as context and not a controlled
       comparison"}
  - {id: L5, kind: beats, slice: recall_user_shared_facts, n: 129, run: {run: memory, score: 78.3%},
     against: {run: no-memory, score: 2.3%},
     says: "On questions that recall a fact which the user shared, Lunaris lifts its reader from 2.3% to 78.3%"}
  - {id: L6, kind: count, run: memory, of: wrong, value: 147,
     says: "With Lunaris as its memory, the reader got 147 of the 589 questions wrong"}
  - {id: L7, kind: sign-test, run: two-readers, against: memory, wins: 40, losses: 0,
     says: "A second reader, given just Lunaris's 147 wrong answers, fixed 40, for an upper bound of 81.8%"}
  - {id: L8, kind: count, run: questions, slice: suggest_new_ideas, n: 93, value: 93,
     says: PersonaMem has 93 questions that ask for new ideas (suggest_new_ideas)}
  - {id: L9, kind: blind, run: questions, rule: shortest, slice: suggest_new_ideas, n: 93, value: 98.9%,
     says: "On PersonaMem's questions for new ideas, always picking the shortest option scores 98.9%"}
  - {id: L10, kind: blind, run: questions, rule: shortest, except: [suggest_new_ideas], low: 0.0%, high: 15.5%,
     says: "In each PersonaMem category but new ideas, always picking the shortest option scores 0 to 15.5%"}
  - {id: L11, kind: length, run: questions, slice: suggest_new_ideas, of: right, value: 245,
     says: "In PersonaMem's questions for new ideas, the right options have a mean length of 245 characters"}
  - {id: L12, kind: length, run: questions, slice: suggest_new_ideas, of: wrong, value: 564,
     says: "In PersonaMem's questions for new ideas, the wrong options have a mean length of 564 characters"}
  - {id: L13, kind: length, run: questions, slice: suggest_new_ideas, of: ratio, value: 2.3,
     says: "In PersonaMem's questions for new ideas, the wrong options are 2.3 times as long as the right"}
  - {id: L14, kind: understated, system: Lunaris, run: questions, except: [suggest_new_ideas], against: no-memory,
     says: "Lunaris's 75.0% is understated, because it counts PersonaMem's 93 questions for new ideas, which measure
       no memory"}
  - {id: L15, kind: beats, system: Lunaris, slice: suggest_new_ideas, n: 93,
     run: {run: no-memory, right: 49}, against: {run: memory, right: 43},
     says: "On PersonaMem's questions for new ideas, Lunaris's reader does worse with memory than without"}
  - {id: L16, kind: count, run: memory, of: errors, value: 0, says: Lunaris's run on PersonaMem had no errors}
