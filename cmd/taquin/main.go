// Command taquin solves sliding-tile puzzles.
package main

import (
	"os"

	"github.com/taquin/taquin/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
