// Package cli is the command line: a thin front over the Solver.
package cli

import (
	"io"

	"github.com/spf13/cobra"
)

// Main runs taquin and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := NewApp(stdin, stdout, stderr)
	root := &cobra.Command{
		Use:   "taquin",
		Short: "Solve sliding-tile puzzles of any size",
		Example: `  taquin solve "8 6 7/2 5 4/3 0 1"
  taquin shuffle --size 4x4 --count 10 | taquin solve --json
  echo 283104765 | taquin judge luogu-p1379`,
	}
	root.AddCommand(
		app.solveCommand(),
	)
	return app.Run(root, args)
}
