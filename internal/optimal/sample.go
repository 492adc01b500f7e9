package optimal

import (
	"context"
	"math/rand/v2"

	"github.com/taquin/taquin/internal/kernel"
)

// A census estimates, for each budget, how many nodes a search with it generates.
type census [kernel.Unlimited + 1]float64

func (c *census) at(budget int) float64 {
	if budget < 0 {
		return 0
	}
	return c[min(budget, kernel.Unlimited)]
}

// A specimen stands for weight nodes, whose paths made so many detours in their first half, and in all.
type specimen struct {
	weight       float32
	early, total uint8
}

// sample walks a tree without a budget, layer by layer, and keeps about perKind of the nodes that made
// each number of detours (Chen, 1992). Those with few are rare, and have the large subtrees.
func sample(ctx context.Context, s *kernel.Searcher, half, perKind int) (c census) {
	random := rand.New(rand.NewPCG(1, 1))
	q, layer, next := s.Root(), []specimen{{weight: 1}}, []specimen(nil)
	defer s.Release(q)
	for depth := 0; q.Len() > 0 && ctx.Err() == nil; depth++ {
		var unit, due [256]float32
		for _, node := range layer {
			unit[node.total] += node.weight / float32(perKind)
		}
		for kind := range due {
			due[kind] = random.Float32() * unit[kind]
		}
		for i := range layer {
			node, kind := &layer[i], layer[i].total
			if c[node.early] += float64(node.weight) * float64(q.Moves(i)); node.weight >= unit[kind] {
				continue
			}
			due[kind] += node.weight
			if q.DropIf(i, due[kind] < unit[kind]); due[kind] >= unit[kind] {
				due[kind], node.weight = due[kind]-unit[kind], unit[kind]
			}
		}
		s.Layer(q, func(children *kernel.Children) {
			for i := range children.Len() {
				node := layer[children.Parent(i)]
				if node.total = uint8(min(int(node.total)+children.Detours(i), kernel.Unlimited)); depth < half {
					node.early = node.total
				}
				next = append(next, node)
			}
		}, running(ctx))
		layer, next = next, layer[:0]
	}
	for budget := 1; budget < len(c); budget++ {
		c[budget] += c[budget-1]
	}
	return c
}
