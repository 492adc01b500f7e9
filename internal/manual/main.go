// Manual writes the man pages and shell completions of both programs, for the release archives.
//
//	go run ./internal/manual FOLDER
package main

import (
	"errors"
	"log"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"

	"github.com/taquin/taquin/internal/cli"
	"github.com/taquin/taquin/internal/cli/clustercli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FOLDER")
	}
	app := cli.NewApp(os.Stdin, os.Stdout, os.Stderr)
	if err := errors.Join(write(app.Root(), os.Args[1]), write(clustercli.Root(app), os.Args[1])); err != nil {
		log.Fatal(err)
	}
}

func write(root *cobra.Command, folder string) error {
	pages, completions := filepath.Join(folder, "man"), filepath.Join(folder, "completions")
	script := filepath.Join(completions, root.Name())
	root.DisableAutoGenTag = true
	return errors.Join(
		os.MkdirAll(pages, 0o755),
		os.MkdirAll(completions, 0o755),
		doc.GenManTree(root, &doc.GenManHeader{Section: "1", Source: "Taquin"}, pages),
		root.GenBashCompletionFileV2(script+".bash", true),
		root.GenZshCompletionFile(script+".zsh"),
		root.GenFishCompletionFile(script+".fish", true),
		root.GenPowerShellCompletionFileWithDesc(script+".ps1"),
	)
}
