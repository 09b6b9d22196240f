package loaders

import (
	"slices"
	"strings"
	"unicode"
)

// What fields tend to be called, most telling first. Inference confirms each name against the
// field's values.
var (
	idNames = strings.Fields(`question_id qid q_id query_id qa_id item_id example_id instance_id case_id test_id problem_id task_id
		id uid uuid key doc_id sample_id question_idx question_index qa_idx qa_index q_idx q_index qi query_idx question_no
		question_number qno idx index item doc sample`)
	questionNames = strings.Fields(`question query question_text query_text user_question user_question_or_message q prompt input problem`)
	categoryNames = strings.Fields(`category question_type question_category category_name category_id cat qtype q_type query_type
		task_type type ability subject subset slice kind task topic`)
	clusterNames = strings.Fields(`cluster cluster_id conversation_id conv_id sample_id conversation conv conversation_idx conv_idx
		conversation_index conv_index sample_idx sample_index sample dialogue_id dialog_id shared_context_id context_id chat_id
		story_id scenario_id scenario episode_id user_id persona_id user group_id`)
	runNames = strings.Fields(`system system_name system_id run run_name run_id memory_system memory_provider method model model_id
		model_name arm lane variant condition backend adapter strategy approach engine framework pipeline agent provider
		config setting mode filter retriever`)
	epochNames    = strings.Fields(`epoch trial trial_id trial_idx trial_index repeat repeat_idx rep repetition replicate seed iteration`)
	responseNames = strings.Fields(`response generated_answer predicted_answer model_answer system_answer hypothesis prediction
		model_response pred_answer pred predicted generated completion output`)
	judgeReplyNames = strings.Fields(`judge_raw judge_response judge_output judge_reply judge_raw_response`)
	errorNames      = strings.Fields(`error error_message error_msg err exception judge_error has_error errored`)
	optionNames     = strings.Fields(`options choices all_options candidates`)
	answerNames     = strings.Fields(`answer_index answer_idx correct_option correct_choice correct_index correct_answer gold_answer gold ground_truth target answer label`)
	goldWords       = strings.Fields(`gold evidence relevant expected answer truth target reference supporting`)
	rankedWords     = strings.Fields(`ranked ranking retrieved retrieval returned top topk hits results predicted pred candidates`)
	itemIDNames     = strings.Fields(`id corpus_id doc_id session_id dia_id memory_id chunk_id`)
	readerNames     = strings.Fields(`answer_model answerer_model reader_model reader answer_llm generation_model gen_model llm_model model`)
	judgeNames      = strings.Fields(`judge_model judge_llm grader_model eval_model judge`)
	datasetNames    = strings.Fields(`dataset benchmark dataset_name benchmark_name`)
	depthNames      = strings.Fields(`top_k topk search_top_k`)

	// Words in the name of a verdict, by how surely they mark the main one.
	verdictMarks = strings.Fields(`correct correctness iscorrect verdict judgment judgement judgments judgements verdicts grade grades graded passed pass accuracy acc solved resolved votes`)
	judgeMarks   = strings.Fields(`judge judges judged llm autoeval eval evaluation grader graders j gpt`)
	scoreMarks   = strings.Fields(`score scores reward em match matched rating success hit right`)
	metricMarks  = strings.Fields(`f1 bleu bleu1 bleu4 rouge rouge1 rouge2 rougel meteor bertscore recall precision ndcg mrr rr hit hits found faithfulness`)
	searchMarks  = strings.Fields(`hit hits recall precision ndcg mrr rr retrieval retrieved found evidence`)

	// Words that mark a number as something other than a score.
	notScoreMarks = strings.Fields(`latency time ms seconds sec duration elapsed confidence conf count num n total tokens length len cost
		usd id ids idx index relevance similarity sim distance prob probability logprob threshold max min rank weight calls size temperature
		reason reasoning raw explanation rationale error errors abstention difficulty importance cached top1 prompt model`)
	keyMarks = strings.Fields(`answer answers option choice letter truth`)

	// Collections inside a question that hold something other than its results.
	partMarks = strings.Fields(`retrieved retrieval memories memory hits chunks context contexts sources documents docs evidence rubric rubrics
		nugget nuggets messages turns steps events candidates items ranked search facts options choices sessions haystack conversation`)
	summaryMarks = strings.Fields(`summary summaries aggregate aggregates overall stats statistics metrics breakdown totals leaderboard`)
	copyMarks    = strings.Fields(`failures failed failure errors wrong incorrect misses missed mistakes worst best examples preview`)
)

// normalName writes isCorrect, "Is Correct" and is-correct alike, as is_correct.
func normalName(name string) string { return strings.Join(wordsOf(name), "_") }

func wordsOf(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, c := range name {
		if unicode.IsUpper(c) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = c; !unicode.IsLetter(c) && !unicode.IsDigit(c) {
			c = ' '
		}
		spaced.WriteRune(unicode.ToLower(c))
	}
	return strings.Fields(spaced.String())
}

func anyOf(words, marks []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(marks, word) })
}

func withoutDigits(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsDigit(c) {
			return -1
		}
		return c
	}, text)
}
