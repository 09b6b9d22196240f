// Package frames holds the everyday verbs for gota dataframes: look at rows, choose and derive
// columns, filter, sort, join, group, count, describe, pivot, draw and export. Each takes the frame
// first, and columns by name.
//
// It also stands in for the gota methods that give wrong answers silently: Arrange misorders three
// keys, GroupBy merges distinct keys and shuffles its groups, Filter joins its conditions with
// "or", and WriteCSV rounds small numbers to zero.
//
// No function changes its input. As in gota, a failure is the Err field of the frame or figure
// returned, and it passes through later calls.
package frames
