package main

import (
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gecrank/internal/suggest"
)

// Cobra serves for completion only. Its scripts call gecrank back at each press of Tab, so
// they stay right when commands and flags change.
var completionScripts = map[string]func(*cobra.Command, io.Writer) error{
	"bash":       func(root *cobra.Command, w io.Writer) error { return root.GenBashCompletionV2(w, true) },
	"fish":       func(root *cobra.Command, w io.Writer) error { return root.GenFishCompletion(w, true) },
	"powershell": (*cobra.Command).GenPowerShellCompletionWithDesc,
	"zsh":        (*cobra.Command).GenZshCompletion,
}

func init() {
	register(command{
		name:    "completion",
		usage:   "bash|fish|powershell|zsh",
		summary: "Print the script with which a shell completes commands, flags and their values",
		example: "completion bash > ~/.local/share/bash-completion/completions/gecrank",
		maxArgs: 1,
		setup: func(*pflag.FlagSet) action {
			return func(c *console, args []string) error {
				if len(args) == 0 {
					return usagef("name a shell")
				}
				write, known := completionScripts[args[0]]
				if !known {
					return usageError{suggest.Unknown("shell", args[0], shells())}
				}
				return write(&cobra.Command{Use: "gecrank"}, c.out)
			}
		},
	})
}

func shells() []string { return slices.Sorted(maps.Keys(completionScripts)) }

func isCompletionRequest(arg string) bool {
	return arg == cobra.ShellCompRequestCmd || arg == cobra.ShellCompNoDescRequestCmd
}

// complete answers a completion script.
func complete(c *console, args []string) error {
	root := &cobra.Command{Use: "gecrank", Version: version}
	root.Flags().Bool("version", false, "print the version") // or cobra would offer a -v too
	groups := map[string]*cobra.Command{}
	for _, cmd := range sortedCommands() {
		parent, name := root, cmd.name
		if group, member, grouped := strings.Cut(name, " "); grouped {
			if groups[group] == nil {
				groups[group] = &cobra.Command{Use: group, Short: "The " + group + " commands"}
				root.AddCommand(groups[group])
			}
			parent, name = groups[group], member
		}
		parent.AddCommand(cmd.completer(name))
	}
	root.SetArgs(args)
	root.SetOut(c.out)
	root.SetErr(io.Discard)
	return root.Execute()
}

func (cmd command) completer(name string) *cobra.Command {
	// Cobra offers only commands that can run.
	node := &cobra.Command{Use: name, Short: cmd.summary, Run: func(*cobra.Command, []string) {}}
	switch {
	case cmd.name == "completion":
		node.ValidArgs = shells()
	case cmd.maxArgs == 0:
		node.ValidArgsFunction = cobra.NoFileCompletions
	}
	flags, _, _ := cmd.declare()
	node.Flags().AddFlagSet(flags)
	flags.VisitAll(func(f *pflag.Flag) {
		values := valuesOf(f)
		_, f.Usage = pflag.UnquoteUsage(f)
		_ = node.RegisterFlagCompletionFunc(f.Name, values) // the flag exists, and comes once
	})
	return node
}

// valuesOf reads what a flag takes from its help: the choices if that ends in a list like
// ": a, b or c", and otherwise what its placeholder stands for.
func valuesOf(f *pflag.Flag) cobra.CompletionFunc {
	placeholder, usage := pflag.UnquoteUsage(f)
	if list := regexp.MustCompile(`: ((?:\w+, )*\w+ or [\w:]+)(?: \(default.*\))?$`).FindStringSubmatch(usage); list != nil {
		choices := regexp.MustCompile(", | or ").Split(list[1], -1)
		isPattern := func(choice string) bool { return choice != strings.ToLower(choice) } // such as cuda:N
		return cobra.FixedCompletions(slices.DeleteFunc(choices, isPattern), cobra.ShellCompDirectiveNoFileComp)
	}
	switch {
	case placeholder == "DIR":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case strings.HasPrefix(f.Value.Type(), "string"):
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault)
	}
	return cobra.NoFileCompletions
}
