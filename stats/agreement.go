package stats

import "math"

// Kappa returns Cohen's unweighted kappa from a square table that counts how often one judge gave
// the row's label and another the column's (Cohen 1960). It is NaN if both always give one label.
func Kappa(table [][]int) float64 {
	var n, agreed, expected float64
	rows, columns := make([]float64, len(table)), make([]float64, len(table))
	for i, row := range table {
		if len(row) != len(table) {
			return math.NaN()
		}
		agreed += float64(row[i])
		for j, count := range row {
			rows[i] += float64(count)
			columns[j] += float64(count)
			n += float64(count)
		}
	}
	for i := range table {
		expected += rows[i] * columns[i] / n
	}
	return (agreed - expected) / (n - expected)
}
