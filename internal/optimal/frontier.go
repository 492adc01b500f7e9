package optimal

import (
	"context"
	"math/bits"

	"github.com/taquin/taquin/internal/kernel"
)

const maxFrontier = 1 << 18

// frontier expands a tree until a layer has this many nodes or none, and returns it with a sum of its boards.
func frontier(ctx context.Context, s *kernel.Searcher, want int) (q *kernel.Queue, sum uint64) {
	q = s.Root()
	for q.Len() > 0 && q.Len() < want && ctx.Err() == nil {
		s.Layer(q, nil, running(ctx))
	}
	for i := range q.Len() {
		key := s.Key(q, i)
		sum = mix(mix(sum+key[0]) + key[1])
	}
	return q, sum
}

func running(ctx context.Context) func() bool { return func() bool { return ctx.Err() == nil } }

// mix scrambles the bits of a word.
func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x^0x9e3779b97f4a7c15, 0xd6e8feb86659fd93)
	return hi ^ lo
}
