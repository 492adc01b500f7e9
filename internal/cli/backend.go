package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/report"
)

// A Backend gives the solve command another way to prove boards. It is called once, after the flags
// are read. It passes its solving function to run, which calls that for many boards at once.
type Backend func(cmd *cobra.Command, host Host, run func(context.Context, report.SolveFunc) error) error

// A Host is what a command of another program gets from this package.
type Host struct {
	// Config holds --threads and --memory.
	Config taquin.Config
	// Say writes a message to standard error. It is safe for concurrent use.
	Say func(message string)
}

// backendBoards is how many boards a Backend is given at once: enough to keep a large cluster busy.
const backendBoards = 4096

func (a *App) host(limits *solverFlags, status *statusLine) Host {
	return Host{Config: limits.config(), Say: func(message string) {
		status.hide(func() { a.say(message) })
	}}
}

// HostedCommand gives cmd the --threads and --memory flags, and makes it call run.
func (a *App) HostedCommand(cmd *cobra.Command, run func(context.Context, Host) error) *cobra.Command {
	limits := new(solverFlags)
	limits.register(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return run(cmd.Context(), a.host(limits, nil)) }
	return cmd
}
