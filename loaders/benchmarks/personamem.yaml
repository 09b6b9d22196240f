# github.com/bowen-upenn/PersonaMem, splits 32k, 128k and 1M. Type names drift between the splits.
name: PersonaMem
sizes: [589, 2727, 2674]
options: 4
categories:
  [recall_user_shared_facts, recalling_facts_mentioned_by_the_user, acknowledge_latest_user_preferences,
   track_full_preference_evolution, track_full_preference_updates, recalling_the_reasons_behind_previous_updates,
   revisit_reasons_behind_preference_updates, provide_preference_aligned_recommendations, suggest_new_ideas,
   generalizing_to_new_scenarios, generalize_to_new_scenarios]
