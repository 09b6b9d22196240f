# Wu et al. 2025, github.com/xiaowu0162/LongMemEval. Its retrieval scorer leaves out 30 abstention questions.
name: LongMemEval
sizes: [500, 470]
ids: '^(gpt4_)?[0-9a-f]{7,12}(_abs)?$'
categories:
  [single-session-user, single-session-assistant, single-session-preference, multi-session, temporal-reasoning,
   knowledge-update, abstention]
