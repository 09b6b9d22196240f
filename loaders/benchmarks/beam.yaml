# Twenty questions a conversation: 400 at 100K tokens, 700 at each of 500K and 1M, and 200 at 10M.
name: BEAM
sizes: [400, 700, 200]
categories:
  [abstention, contradiction_resolution, event_ordering, information_extraction, instruction_following,
   knowledge_update, multi_session_reasoning, preference_following, summarization, temporal_reasoning]
