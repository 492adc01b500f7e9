package optimal

import (
	"context"
	"hash/crc32"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/search"
)

// TableSum sums the pattern tables that the units consult, so that two processes can compare theirs.
// The plan's fingerprint covers only the few entries that the top of the search reads.
func (w *Work) TableSum(ctx context.Context) (sum uint32, err error) {
	lease := w.engine.store.Lease(new(search.Status))
	defer lease.Release()
	start, goal, err := w.boards()
	if err != nil {
		return 0, err
	}
	summed := map[*byte]bool{}
	for end, target := range [2]board.Board{forward: goal, backward: start} {
		views, err := openViews(ctx, lease, target, w.Partitions[end])
		if err != nil {
			return 0, err
		}
		for _, view := range views {
			for _, part := range view {
				if first := &part.Bits[0]; !summed[first] {
					summed[first], sum = true, crc32.Update(sum, crc32.IEEETable, part.Bits)
				}
			}
		}
	}
	return sum, nil
}
