package extract

import "strings"

// slabLength makes a slab of any type whole pages, so that none of it is lost to rounding.
const slabLength = 1024

func carve[T any](slab *[]T, n int) []T {
	if len(*slab) < n {
		*slab = make([]T, max(n, slabLength))
	}
	part := (*slab)[:n:n]
	*slab = (*slab)[n:]
	return part
}

// A textSlab copies many texts with few allocations.
type textSlab struct{ block strings.Builder }

func (s *textSlab) clone(text string) string {
	const smallest, largest = 1 << 10, 64 << 10
	if s.block.Cap()-s.block.Len() < len(text) {
		size := min(max(2*s.block.Cap(), smallest), largest)
		s.block = strings.Builder{}
		s.block.Grow(max(size, len(text)))
	}
	start := s.block.Len()
	s.block.WriteString(text)
	return s.block.String()[start:]
}
