package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

// An outcome is how a run went. Where several apply, the greatest wins.
type outcome int

const (
	answered outcome = iota
	unsolvable
	cutShort
	badInput
	failed
	interrupted
)

func (o outcome) exitCode() int { return [...]int{0, 1, 3, 2, 4, 130}[o] }

// A usageError is the user's to mend. Any other error that a command returns is a failure.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usagef returns an error that ends the program with exit code 2.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// An App is one run of a program: its streams, and how it has gone so far.
type App struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	outcome        outcome
}

// NewApp returns an App over these streams.
func NewApp(stdin io.Reader, stdout, stderr io.Writer) *App {
	return &App{stdin: stdin, stdout: stdout, stderr: stderr}
}

// note records how something went. Only the command's own goroutine may call it.
func (a *App) note(o outcome) { a.outcome = max(a.outcome, o) }

func (a *App) warn(err error) { a.say(err.Error()) }

func (a *App) say(message string) { fmt.Fprintln(a.stderr, "taquin:", printable(message)) }

// cancelOnSignal starts to listen after a moment, because that costs more than solving a small board.
func cancelOnSignal(ctx context.Context, cancel func()) {
	select {
	case <-ctx.Done():
	case <-time.After(time.Millisecond):
		signalled, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		<-signalled.Done()
		stop()
		cancel()
	}
}

// plainly rewords cobra's complaint about flags that exclude each other.
func plainly(err error) error {
	if err == nil {
		return nil
	}
	if _, set, clash := strings.Cut(err.Error(), "none of the others can be; ["); clash {
		names, _, _ := strings.Cut(set, "]")
		return fmt.Errorf("--%s cannot be used together", strings.ReplaceAll(names, " ", " and --"))
	}
	return err
}

// Run executes a command tree and returns the exit code. Ctrl-C ends the
// commands' context, and a second one ends the program.
func (a *App) Run(root *cobra.Command, args []string) int {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go cancelOnSignal(ctx, cancel)

	started := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(cmd.ValidateRequiredFlags(), plainly(cmd.ValidateFlagGroups()))
		started = err == nil
		return err
	}
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetArgs(append([]string{}, args...))
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	cmd, err := root.ExecuteContextC(ctx)
	if ctx.Err() != nil {
		a.note(interrupted)
	}
	switch {
	case err == nil, errors.Is(err, context.Canceled):
	case !started:
		fmt.Fprintf(a.stderr, "taquin: %v\nSee '%s --help'.\n", err, cmd.CommandPath())
		a.note(badInput)
	case errors.As(err, new(usageError)):
		a.warn(err)
		a.note(badInput)
	default:
		a.warn(err)
		a.note(failed)
	}
	return a.outcome.exitCode()
}
