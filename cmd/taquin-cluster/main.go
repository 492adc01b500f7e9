// Command taquin-cluster shares hard proofs and large batches among machines. See docs/cluster.md.
package main

import (
	"os"

	"github.com/taquin/taquin/internal/cli"
	"github.com/taquin/taquin/internal/cli/clustercli"
)

func main() {
	app := cli.NewApp(os.Stdin, os.Stdout, os.Stderr)
	os.Exit(app.Run(clustercli.Root(app), os.Args[1:]))
}
