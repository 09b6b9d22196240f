// Package frames joins, groups, sorts, filters and exports gota dataframes.
//
// It stands in for the gota methods that give wrong answers silently: Arrange misorders three
// keys, GroupBy merges distinct keys and shuffles its groups, Filter joins its conditions with
// "or", and WriteCSV rounds small numbers to zero.
//
// No function changes its input. As in gota, a failure is the Err field of the frame returned,
// and it passes through later calls.
package frames
