# MemPalace on LoCoMo, with the strict rule for evidence.
version: 1
benchmark: LoCoMo
cluster: sample_id
category: category
ranked: retrieved_ids
gold: {path: evidence, find: '^D(\d+):\d+$', as: 'session_$1'}
