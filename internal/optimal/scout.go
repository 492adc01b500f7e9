package optimal

import (
	"context"
	"math"
	"time"
)

const (
	minWidth, maxWidth = 32, 1 << 21
	scoutMemory        = 640 << 20 // with the tables, that keeps a 5x5 proof under 1 GB
	// scoutShare is the time that the scout may take before a length is searched, as a share of that search's.
	scoutShare = 0.15
	// beamNodes is what a beam spends on each place in each layer, in nodes of the proof.
	beamNodes = 8.0
	// Unless time is short, a search of fewer nodes is over before a scout could help.
	worthScouting = 3e6
)

// scouting is the widest beam so far, and how long it took.
type scouting struct {
	width int
	took  time.Duration
}

// scout looks for a shorter solution before a search of so many nodes. If that
// solution has the length that is next, the search is spared, and it is the costliest.
func (p *proof) scout(ctx context.Context, nodes float64) {
	if p.NoScout || nodes < worthScouting && p.nodesLeft() > 100*worthScouting {
		return
	}
	threads := p.crew.Size()
	if remote := delegateOf(ctx).Threads; remote != nil {
		threads = remote()
	}
	// The scout has work for two threads, and any others wait for it.
	p.widen(ctx, p.widthFor(scoutShare*nodes*2/float64(max(threads, 2))/float64(p.ends())))
	// If the proof cannot finish in time, the best use of the time is a shorter solution.
	left, toProve := p.nodesLeft(), nodes*math.Pow(growth, float64(p.bounds.Upper()-2-p.bounds.Lower())/2)
	if nodes > left/30 && toProve > 2*left {
		p.widen(ctx, p.widthFor(left/20/float64(p.ends())))
		if p.scouts.took > 0 { // a checkpoint has only the width
			p.widen(ctx, int(0.8*float64(p.scouts.width)*float64(time.Until(p.Deadline))/float64(p.scouts.took)))
		}
	}
}

// ends counts the directions that have views.
func (p *proof) ends() int { return 1 + min(len(p.sights[backward]), 1) }

func (p *proof) widthFor(nodes float64) int {
	return int(min(nodes/beamNodes/float64(p.bounds.Lower()+1), maxWidth))
}

// widen sends a beam from each end, if it can be much wider than the last.
func (p *proof) widen(ctx context.Context, width int) {
	beams := min(2, max(p.ends(), p.crew.Size()))
	width = min(width, maxWidth, int(min(p.store.Room()*3/4, scoutMemory)/int64(beams*beamBytes(p.beamTree(forward)))))
	if width < max(minWidth, 2*p.scouts.width) || p.bounds.Settled() {
		return
	}
	began := time.Now()
	p.bounds.Begin("looking for a shorter solution", 0)
	p.crew.Each(beams, func(_, i int) bool {
		return p.beam(ctx, i%p.ends(), width, uint64(i)) == nil // without the memory, the proof finds the solution itself
	})
	p.scouts = scouting{width, time.Since(began)}
}
