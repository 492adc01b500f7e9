package cli

import (
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"

	"github.com/taquin/taquin"
	"github.com/taquin/taquin/internal/web"
)

func (a *App) serveCommand() *cobra.Command {
	var (
		limits  solverFlags
		address string
		hosts   []string
		maxTime = timeFlag(web.DefaultMaxTime)
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the web page and the HTTP API",
		Long: `Serve a page to play, solve and watch the search, and the HTTP API behind it.

Only this machine can reach the server, unless --listen says otherwise. It has no
passwords. Ctrl-C stops it, and running searches send their best answers first.`,
		Example: `  taquin serve
  taquin serve --listen :8080 --allow-host classroom.local --max-time 20s`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			host, _, err := net.SplitHostPort(address)
			if err != nil {
				return Usagef("--listen: write HOST:PORT, such as 127.0.0.1:8080")
			}
			listener, err := net.Listen("tcp", address)
			if err != nil {
				return fmt.Errorf("%w; choose another address with --listen", err)
			}
			a.announce(*listener.Addr().(*net.TCPAddr))
			if host != "" {
				hosts = append(hosts, host)
			}
			config := limits.config()
			total := config.MemoryLimit()
			labMemory := max(2, min(web.DefaultLabMemory, total/4))
			config.Memory = max(1, total-labMemory)
			solver := taquin.New(config)
			defer a.closeSolver(solver)
			return web.New(solver, web.Config{Hosts: hosts, MaxTime: time.Duration(maxTime), LabMemory: labMemory}).Serve(cmd.Context(), listener)
		},
	}
	limits.register(cmd)
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8080", "the `HOST:PORT` to listen on; port 0 picks a free one")
	cmd.Flags().StringSliceVar(&hosts, "allow-host", nil, "a `NAME` to answer to, besides localhost and IP addresses")
	cmd.Flags().Var(&maxTime, "max-time", "the most time for one search")
	return cmd
}

func (a *App) announce(address net.TCPAddr) {
	if !address.IP.IsLoopback() {
		fmt.Fprintln(a.stderr, "taquin: anyone who can reach this machine can use the server")
	}
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintf(a.stdout, "Serving on http://%v\n", &address)
}
