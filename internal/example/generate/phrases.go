package main

import (
	"log"
	"slices"
	"strings"
)

// phrases holds, for each category, what an answer could be: one of the heads, alone or with a tail.
var phrases = map[string]struct{ heads, tails string }{
	"recall": {
		"shed|loft|attic|porch|cellar|studio|garage|pantry|" +
			"tool shed|boat house|back porch|guest room|barn loft|wine cellar|" +
			"coal bunker|potting shed|garden studio|rented garage|village hall|summer house|milk shed|laundry room|" +
			"basement store|upstairs closet|railway arches|downstairs study|" +
			"laundry hut|bicycle shed|storage unit",
		" at home| at work| in town| next door| on a farm| by a river| near a station| up in a loft| behind a chapel",
	},
	"timeline": {
		"gala|exams|picnic|wedding|regatta|festival|" +
			"road trip|book fair|house move|long storm|spring fair|school play|bad winter|boat race|choir tour|" +
			"street party|power cut|job interview|harvest supper|family reunion|charity auction|summer holiday|" +
			"midnight picnic|graduation dinner|" +
			"garden party|chess finals|autumn flood|museum visit",
		" in May| in June| in March| in August| in October| in November| that weekend",
	},
	"update": {
		"a pal|a vet|his son|her aunt|his boss|a friend|" +
			"her niece|his uncle|her tutor|his cousin|her father|his sister|her brother|his dentist|her landlord|" +
			"his neighbour|her colleague|his godmother|her stepfather|his grandmother|her piano teacher|" +
			"his late partner|her lodger|her mechanic|his gardener|his plumber|her employer|her godson",
		" abroad| in town| upstairs| up north| next door| out at sea| from school| from her choir",
	},
	"suggestion": {
		"sell|lend|swap|hire|paint|store|clean|raffle|donate|insure|polish|repair|auction|restore|exhibit|" +
			"rent out|paint it|insure it|donate it|raffle it|restore it|exhibit it|varnish it|hire it out|" +
			"give it away|photograph it|have it valued",
		" soon| online| in town| in spring| this winter| at a fair| at auction|" +
			" before moving| before next summer| at a village fair| before midsummer",
	},
}

// phrase returns an answer unlike those taken. It has the given length, or any for 0.
func phrase(category string, length int, taken ...string) string {
	var fitting, fresh []string
	for head := range strings.SplitSeq(phrases[category].heads, "|") {
		headTaken := slices.ContainsFunc(taken, func(other string) bool { return strings.HasPrefix(other, head) })
		for tail := range strings.SplitSeq("|"+phrases[category].tails, "|") {
			text := head + tail
			fits := len(text) == length || length == 0 && tail == ""
			if !fits || slices.Contains(taken, text) {
				continue
			}
			if fitting = append(fitting, text); !headTaken {
				fresh = append(fresh, text)
			}
		}
	}
	switch {
	case fresh != nil:
		return oneOf(fresh...)
	case fitting == nil:
		log.Fatalf("no phrase for %s has %d letters", category, length)
	}
	return oneOf(fitting...)
}
