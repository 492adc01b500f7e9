// Package cli is the command line: a thin front over the Solver.
package cli

import (
	"fmt"
	"io"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// Main runs taquin and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	app := NewApp(stdin, stdout, stderr)
	return app.Run(app.Root(), args)
}

// Root returns the commands of taquin.
func (a *App) Root() *cobra.Command {
	root := &cobra.Command{
		Use:     "taquin",
		Version: Version(),
		Short:   "Solve sliding-tile puzzles of any size",
		Example: `  taquin solve "8 6 7/2 5 4/3 0 1"
  taquin shuffle --size 4x4 --count 10 | taquin solve --json
  echo 283104765 | taquin judge luogu-p1379`,
	}
	root.AddCommand(
		a.SolveCommand(nil),
		a.checkCommand(),
		a.shortenCommand(),
		a.shuffleCommand(),
		a.statsCommand(),
		a.judgeCommand(),
		a.tablesCommand(),
		a.labCommand(),
		a.compareCommand(),
		a.serveCommand(),
		a.versionCommand(),
	)
	return root
}

func (a *App) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintf(a.stdout, "taquin version %s (%s, %s/%s)\n", Version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}

// Version is what the Go tool stamped on the program: its tag, or else its commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "unknown"
}
