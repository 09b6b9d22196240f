package datum

import "iter"

// EachItem yields what [Items] gives for an array, without holding them all.
func EachItem(array Value) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, item := range array.ForEach {
			if !yield(itemText(item)) {
				return
			}
		}
	}
}
