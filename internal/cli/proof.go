package cli

import (
	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/report"
)

// proofFlags let a researcher pin how boards are proved, and see the work for each length.
type proofFlags struct {
	taquin.Proof
	lengths bool
}

func (f *proofFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar((*string)(&f.Method), "method", "", "prove by this `METHOD`, plain or two-ended (default: the cheaper)")
	cmd.Flags().StringArrayVar(&f.Partitions, "partition", nil, "use this `PARTITION` of the cells, such as aabb/aabb/aabb/cccc; up to four times")
	cmd.Flags().IntVar(&f.Automaton, "automaton", 0, "prune duplicate sequences of up to `N` moves, from 2 to 14")
	cmd.Flags().BoolVar(&f.NoScout, "no-scout", false, "leave finding the solution to the exhaustive search")
	cmd.Flags().BoolVar(&f.lengths, "lengths", false, "show the nodes for each length tried")
}

func addLengths(answer *report.Answer, out *output) {
	out.printf("Nodes:  %d in %.3f s\n", answer.Nodes, answer.Elapsed.Seconds())
	for _, length := range answer.Lengths {
		verdict := "not ruled out"
		if length.RuledOut {
			verdict = "ruled out"
		}
		out.printf("%6d moves %15d nodes  %-9s  %s\n", length.Moves, length.Nodes, length.Method, verdict)
	}
}
