package anytime

import "github.com/taquin/taquin/board"

// The first stretches to be polished have this many moves, and get a beam of this width.
const firstLength, firstWidth = 48, 256

// polish solves stretches of the best solution anew: ever longer ones, and then again with a wider beam.
func (c *campaign) polish() {
	for width := min(firstWidth, c.widest); c.found; width = min(width*growth, c.widest) {
		for length := firstLength; ; length *= 2 {
			if !c.polishPass(length+c.serial%16, width) { // so that stretches do not always end in the same places
				return
			}
			if length >= c.best.Len() {
				break
			}
		}
	}
}

// polishPass slides a window along the best solution, half its length at a time. It reports whether it reached the end.
func (c *campaign) polishPass(length, width int) (finished bool) {
	var done, window board.Moves
	old, read, from, saved := c.best, 0, c.start, 0
	ticks := int64(min(length, old.Len())+10) * int64(ticksPerLevel+width*ticksPerSweepLeaf)
	// Putting the solution together again takes time too.
	for reserve := ticks/4 + 4*int64(old.Len()); !finished && !c.halted() && c.share() > reserve; {
		for ; window.Len() < length && read < old.Len(); read++ {
			window.Push(old.At(read))
		}
		to, _ := from.Replay(window)
		if moves, ok := c.race(from, to, min(ticks, c.share())); ok && moves.Len() <= window.Len() {
			window, saved = moves, saved+window.Len()-moves.Len()
		}
		half := window.Slice(0, window.Len()/2)
		done.Extend(half)
		from, _ = from.Replay(half)
		window, finished = window.Slice(half.Len(), window.Len()), read == old.Len()
	}
	if saved > 0 {
		done.Extend(window)
		for ; read < old.Len(); read++ {
			done.Push(old.At(read))
		}
		c.offer(done)
	}
	return finished
}
