// Package clustercli is the command line of taquin-cluster. It is apart from cli, so that taquin does not link NATS.
package clustercli

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/board"
	"github.com/taquin/taquin/internal/cli"
	"github.com/taquin/taquin/internal/cluster"
	"github.com/taquin/taquin/internal/report"
)

const defaultAddress = "127.0.0.1:4222"

// Root returns the commands of taquin-cluster.
func Root(app *cli.App) *cobra.Command {
	root := &cobra.Command{
		Use:     "taquin-cluster",
		Version: cli.Version(),
		Short:   "Prove shortest solutions on many machines",
		Long: `Prove shortest solutions on many machines.

One machine runs solve, and any number run work. Both read a shared secret from TAQUIN_TOKEN.`,
		Example: `  taquin-cluster solve boards.txt --json
  taquin-cluster work --server nats://127.0.0.1:4222`,
	}
	root.AddCommand(solveCommand(app), workCommand(app))
	return root
}

func solveCommand(app *cli.App) *cobra.Command {
	var link linkFlags
	var options cluster.Options
	cmd := app.SolveCommand(func(cmd *cobra.Command, host cli.Host, run func(context.Context, report.SolveFunc) error) error {
		options.Idle = cmd.Flags().Changed("threads") && host.Config.Threads == 0
		if link.server == "" && link.caFile != "" {
			return cli.Usagef("--tls-ca goes with --server; the embedded server takes --tls-cert and --tls-key")
		}
		if options.State == "" {
			if host.Config.CacheDir == "" {
				return cli.Usagef("there is no cache folder: name a folder with --state")
			}
			options.State, options.Forget = filepath.Join(host.Config.CacheDir, "cluster", link.name), true
		}
		return blame(cluster.Coordinate(cmd.Context(), link.config(host), options, func(ctx context.Context, c *cluster.Coordinator) error {
			return run(ctx, func(ctx context.Context, start, goal board.Board, options taquin.Options) (taquin.Result, error) {
				result, err := c.Solve(ctx, start, goal, options)
				return result, blame(err)
			})
		}))
	})
	cmd.Short = "Prove boards with the help of workers"
	cmd.Long = `Prove the boards in the arguments, or else on standard input, with the help of workers.

It starts a NATS server of its own unless --server names one. After any kind of
stop, the same command resumes.`
	cmd.Example = `  taquin-cluster solve boards.txt --json
  taquin-cluster solve boards.txt --listen 0.0.0.0:4222 --state run1 --threads 0`
	link.register(cmd, "", "use these NATS servers, with commas between, and start none")
	flags := cmd.Flags()
	flags.Lookup("threads").Usage = "the threads that run tasks here; 0 leaves all to the workers (default: all cores)"
	flags.StringVar(&options.Listen.Address, "listen", defaultAddress, "the `HOST:PORT` for workers; any but loopback needs TAQUIN_TOKEN")
	flags.StringVar(&options.Listen.CertFile, "tls-cert", "", "take only TLS, with the certificate in this `FILE`")
	flags.StringVar(&options.Listen.KeyFile, "tls-key", "", "the `FILE` with the certificate's key")
	flags.StringVar(&options.State, "state", "", "the `DIR` to resume from (default: one in the cache folder)")
	flags.DurationVar(&options.Patience, "patience", 15*time.Second, "how long a worker may be silent before its tasks go to another")
	flags.IntVar(&options.Replicas, "replicas", 1, "how many servers of a NATS cluster keep the queue")
	flags.Bool("optimal", true, "accepted for the sake of scripts: every answer is proved")
	flags.Lookup("optimal").Hidden = true
	cmd.MarkFlagsRequiredTogether("tls-cert", "tls-key")
	cmd.MarkFlagsMutuallyExclusive("server", "listen")
	cmd.MarkFlagsMutuallyExclusive("server", "tls-cert")
	return cmd
}

func workCommand(app *cli.App) *cobra.Command {
	var link linkFlags
	cmd := app.HostedCommand(&cobra.Command{
		Use:   "work",
		Short: "Run a coordinator's tasks",
		Long: `Run a coordinator's tasks, until Ctrl-C.

A worker may start before the coordinator, and serves one run after another.`,
		Example: "  taquin-cluster work --server nats://10.0.0.1:4222",
		Args:    cobra.NoArgs,
	}, func(ctx context.Context, host cli.Host) error { return blame(cluster.Work(ctx, link.config(host))) })
	link.register(cmd, "nats://"+defaultAddress, "the coordinator, or the NATS servers that it uses")
	return cmd
}

// linkFlags say how to reach a run.
type linkFlags struct{ server, caFile, name string }

func (f *linkFlags) register(cmd *cobra.Command, server, usage string) {
	cmd.Flags().StringVar(&f.server, "server", server, usage+", as a `URL` such as nats://HOST:PORT or tls://HOST:PORT")
	cmd.Flags().StringVar(&f.caFile, "tls-ca", "", "require TLS, and trust the certificates in this `FILE`")
	cmd.Flags().StringVar(&f.name, "name", "taquin", "keeps apart the runs that share a server")
}

func (f *linkFlags) config(host cli.Host) cluster.Config {
	return cluster.Config{
		Config: host.Config, Say: host.Say, Version: cli.Version(),
		Server: f.server, CAFile: f.caFile, Name: f.name, Token: os.Getenv("TAQUIN_TOKEN"),
	}
}

// blame gives a fault in the set-up the exit code of bad usage.
func blame(err error) error {
	if errors.As(err, new(cluster.SetupError)) {
		return cli.Usagef("%w", err)
	}
	return err
}
