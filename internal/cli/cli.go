// Package cli is the command-line door. Each command parses its flags, calls
// one use case, and prints the result for people or as JSON.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/spell"
	"github.com/turnout/turnout/internal/tracing"
)

// The exit statuses that scripts rely on.
const (
	exitOK     = 0
	exitFailed = 1 // a check failed, or the task was not completed
	exitFault  = 2 // bad input, bad set-up or a provider fault
)

// errFailed ends a command that has already reported a failed check.
var errFailed = errors.New("a check failed")

// Main runs the command that the process's arguments name, and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	ctx, flush := tracing.Start(ctx, version())
	defer flush()

	switch err := rootCommand().ExecuteContext(ctx); {
	case err == nil:
		return exitOK
	case errors.Is(err, errFailed):
		return exitFailed
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "turnout: interrupted")
		return exitFailed
	default:
		fmt.Fprintln(os.Stderr, "turnout:", printable(err.Error()))
		return exitFault
	}
}

func rootCommand() *cobra.Command {
	root := group("turnout", "Code lists what may happen next; a fast model only picks",
		serveCommand(), decideCommand(), browseCommand(), observeCommand(), demoCommand(), runCommand(), qaCommand(), labCommand(), workerCommand(), mcpCommand(),
		group("flow", "Check, talk to, test, import and export conversation flows",
			flowCheckCommand(), flowChatCommand(), flowStepCommand(), flowTestCommand(), flowTuneCommand(), flowImportCommand(), flowExportCommand()),
		historyCommand(),
		group("model", "Manage the embedded model's weights", modelListCommand(), modelPullCommand()),
	)
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentFlags().Bool("json", false, "print JSON alone on standard output")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	teachCompletion(root)
	return root
}

// group returns a command that only holds others. Left to itself, cobra would
// answer a misspelt one with help and exit status 0.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use:   name,
		Short: short,
		Args:  cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			var names []string
			for _, sub := range commands {
				names = append(names, sub.Name())
			}
			return fmt.Errorf("%q is not a command of `%s`; %s", args[0], cmd.CommandPath(), spell.Advice(args[0], names))
		},
	}
	cmd.AddCommand(commands...)
	return cmd
}

// arguments accepts from least to most arguments, and otherwise shows the usage.
func arguments(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("usage: %s", cmd.UseLine())
		}
		return nil
	}
}

// firstOr returns a command's one optional argument, or its default.
func firstOr(args []string, fallback string) string {
	if len(args) == 0 {
		return fallback
	}
	return args[0]
}

// release is set by the linker for an archive or an image, which may be built
// with no repository at hand.
var release string

// version names this build. Go stamps one that it installed with the module's
// version or, from a clone, with the tag or the commit.
func version() string {
	var stamped string
	if info, ok := debug.ReadBuildInfo(); ok {
		stamped = info.Main.Version
	}
	return cmp.Or(release, stamped, "(devel)")
}
