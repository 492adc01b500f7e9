package taquin

import (
	"errors"
	"fmt"
	"strings"

	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/optimal"
	"github.com/taquin/taquin/internal/pattern"
)

// Check reports options that contradict each other, or that do not suit this goal.
func (o *Options) Check(goal board.Board) error {
	size := goal.Size()
	switch {
	case o.Metric > board.MultiTile:
		return fmt.Errorf("there is no metric %d", o.Metric)
	case o.Time < 0 || o.Effort < 0:
		return errors.New("the time and the effort cannot be negative")
	case o.Effort > 0 && (o.Time > 0 || o.Optimal || o.Proof.pinned()):
		return errors.New("a fixed effort cannot be combined with a time, a demand for the shortest solution, or a pinned proof")
	case !o.Proof.pinned():
		return nil
	case !classic(goal, o.Metric):
		return errors.New("a proof can be pinned only for single-tile moves, and a goal with a cell for each tile")
	case size.Cells() > pattern.MaxCells:
		return fmt.Errorf("a proof can be pinned only on boards of up to %d cells", pattern.MaxCells)
	case o.Proof.Method != "" && o.Proof.Method != Plain && o.Proof.Method != TwoEnded:
		return fmt.Errorf("the method %q is neither %s nor %s", o.Proof.Method, Plain, TwoEnded)
	}
	return o.Proof.pins().Check(size)
}

func (p *Proof) pinned() bool {
	return p.Method != "" || len(p.Partitions) > 0 || p.Automaton != 0 || p.NoScout
}

func (p *Proof) pins() optimal.Pins {
	pins := optimal.Pins{Automaton: p.Automaton, NoScout: p.NoScout}
	switch p.Method {
	case Plain:
		pins.Method = optimal.Plain
	case TwoEnded:
		pins.Method = optimal.TwoEnded
	}
	for _, partition := range p.Partitions {
		pins.Partitions = append(pins.Partitions, pattern.Partition(strings.ReplaceAll(partition, "/", "")))
	}
	return pins
}

func lengthsOf(rounds []optimal.Round) (lengths []Length) {
	for _, round := range rounds {
		method := Plain
		if round.TwoEnded {
			method = TwoEnded
		}
		lengths = append(lengths, Length{round.Length, round.Nodes, method, round.RuledOut})
	}
	return lengths
}
