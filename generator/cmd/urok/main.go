// Command urok turns a folder of Russian and Chinese Markdown into a course site and a PDF book.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

type commands struct {
	Build     buildCommand     `cmd:"" help:"Write the site to public/, and the figures to figures/."`
	Serve     serveCommand     `cmd:"" help:"Preview the course as you type."`
	Check     checkCommand     `cmd:"" help:"Report every problem, translation drift included, and write nothing."`
	Status    statusCommand    `cmd:"" help:"Show how the translations stand, or accept them."`
	Translate translateCommand `cmd:"" help:"Start the missing twin of a lesson, as a draft."`
	PDF       pdfCommand       `cmd:"" name:"pdf" help:"Print the course as a book in each language."`
	Publish   publishCommand   `cmd:"" help:"Build the site and its books, and push them alone to a branch, as for GitHub Pages."`
	Key       keyCommand       `cmd:"" help:"Write the answers of a sheet in all its variants."`
	Export    exportCommand    `cmd:"" help:"Write a sheet for another system."`
	Eval      evalCommand      `cmd:"" help:"Compute one directive in the terminal."`
	New       newCommand       `cmd:"" help:"Start a small course."`
	Version   versionCommand   `cmd:"" help:"Show the version."`
	Help      helpCommand      `cmd:"" help:"Explain a command or a directive."`
}

// errReported ends a command whose problems are already on stderr.
var errReported = errors.New("the course has errors")

// usageError is a mistake in the command line, rather than in the course.
type usageError struct{ error }

func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C does not wait

	parser := kong.Must(&commands{}, kong.Name("urok"), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Description("Turns a folder of Russian and Chinese Markdown into a course site and a PDF book."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(os.Stderr, "urok: %v\nRun \"urok help\" for the commands and their flags.\n", err)
		return exitUsage
	}
	return exitStatus(runCommand(command))
}

// runCommand gives a command that takes a course's folder that course, open.
func runCommand(command *kong.Context) error {
	c, takesCourse := command.Selected().Target.Interface().(interface{ open() (*workspace, error) })
	if !takesCourse {
		return command.Run()
	}
	w, err := c.open()
	if err != nil {
		return err
	}
	defer w.close()
	return command.Run(w)
}

func exitStatus(err error) int {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errReported):
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(os.Stderr, "urok: interrupted")
	default:
		fmt.Fprintln(os.Stderr, "urok:", err)
	}
	if errors.As(err, &usageError{}) {
		return exitUsage
	}
	return exitFailed
}
