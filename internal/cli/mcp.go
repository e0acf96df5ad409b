package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/jevenv"
	"github.com/turnout/turnout/internal/mcp"
	"github.com/turnout/turnout/provider"
)

// usualAddress stands for --http with no address, as jev-browser has it.
const usualAddress = "$HOST:$PORT"

// An mcpRun is the `mcp` command.
type mcpRun struct {
	opts     mcp.Options
	decider  providerFlags
	chromium chromiumFlags

	address, token, irreversible string
	secrets                      []string
}

func mcpCommand() *cobra.Command {
	var m mcpRun
	cmd := &cobra.Command{
		Use:     "mcp [--http ADDR]",
		Short:   "Serve the browser agent and flows to coding agents, over MCP",
		Example: "  claude mcp add turnout -- turnout mcp\n  TURNOUT_TOKEN=… turnout mcp --http 0.0.0.0:8080",
		Args:    arguments(0, 1),
		RunE:    m.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&m.address, "http", "", "serve HTTP on `ADDR`, not standard input and output; beyond loopback it needs $TURNOUT_TOKEN")
	flags.Lookup("http").NoOptDefVal = usualAddress
	flags.StringVar(&m.irreversible, "irreversible", "ask", "`WHAT` becomes of an action that cannot be taken back: ask (a session hands it back), refuse or allow")
	flags.StringArrayVar(&m.secrets, "secret", nil, "a `NAME=ENV_VAR@ORIGIN` that callers may name, and code types only there; repeatable")
	flags.StringVar(&m.opts.FlowDir, "flow-dir", "", "the `DIR` whose flows callers may name (default the working folder, unless it holds your home)")
	flags.StringVar(&m.opts.UploadDir, "upload-dir", "", "the `DIR` whose files callers may upload; without it, none")
	flags.StringVar(&m.opts.DownloadDir, "download-dir", "", "keep downloads in `DIR`; without it they are refused")
	flags.IntVar(&m.opts.Concurrency, "parallel", 0, "serve `N` calls at once (default 4)")
	flags.IntVar(&m.opts.MaxSessions, "max-sessions", app.DefaultMaxSessions, "keep at most `N` sessions open")
	flags.DurationVar(&m.opts.SessionIdle, "session-idle", app.DefaultSessionIdle, "close a session that is idle for this `TIME`")
	m.chromium.register(cmd)
	m.decider.register(cmd)
	return cmd
}

func (m *mcpRun) run(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && m.address == usualAddress {
		m.address, args = args[0], nil
	}
	if err := cmp.Or(arguments(0, 0)(cmd, args), m.prepare(), m.findAddress(), m.decider.detect()); err != nil {
		return err
	}
	return m.chromium.with(cmd, func(chromium *app.Chromium) error {
		return m.decider.with(cmd, func(p *provider.Provider) error {
			server, err := mcp.New(cmd.Context(), p, chromium, m.opts)
			if err != nil {
				return err
			}
			if m.address == "" {
				return server.ServeStdio()
			}
			listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", m.address)
			if err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "turnout: serving MCP at http://%s/mcp\n", listener.Addr())
			return server.Serve(listener, m.token)
		})
	})
}

func (m *mcpRun) prepare() (err error) {
	if m.opts.Irreversible, err = parsePermission(m.irreversible); err != nil {
		return err
	}
	if m.opts.Concurrency < 0 || m.opts.MaxSessions < 1 || m.opts.SessionIdle <= 0 {
		return errors.New("--parallel, --max-sessions and --session-idle must each be above 0")
	}
	if m.opts.Secrets, err = parseSecrets(m.secrets, ""); err != nil {
		return err
	}
	m.opts.Version, m.opts.FlowDir = version(), cmp.Or(m.opts.FlowDir, projectDir())
	for _, dir := range []*string{&m.opts.FlowDir, &m.opts.UploadDir} {
		if *dir == "" {
			continue
		}
		if info, err := os.Stat(*dir); err != nil || !info.IsDir() {
			return fmt.Errorf("%s is not a folder", *dir)
		}
		if *dir, err = filepath.Abs(*dir); err != nil {
			return err
		}
	}
	return nil
}

// projectDir returns the working folder, or "" if a client started us in the home folder or above it.
func projectDir() string {
	dir, err := os.Getwd()
	if err != nil || filepath.Dir(dir) == dir {
		return ""
	}
	home, _ := os.UserHomeDir() // with none, there is none to hold
	if inside, err := filepath.Rel(dir, home); err == nil && filepath.IsLocal(inside) {
		return ""
	}
	return dir
}

// findAddress settles whether and where to serve HTTP.
func (m *mcpRun) findAddress() error {
	var jev jevenv.Env
	switch transport := strings.ToLower(jev.Get("BROWSER_TRANSPORT")); {
	case transport != "" && transport != "stdio" && transport != "http":
		return fmt.Errorf("JEV_BROWSER_TRANSPORT is %q; use stdio or http", transport)
	case m.address == usualAddress, m.address == "" && transport == "http":
		m.address = net.JoinHostPort(cmp.Or(os.Getenv("HOST"), "127.0.0.1"), cmp.Or(os.Getenv("PORT"), "8080"))
	}
	m.token = cmp.Or(strings.TrimSpace(os.Getenv("TURNOUT_TOKEN")), jev.Get("BROWSER_AUTH_TOKEN"))
	if err := jev.Err(); err != nil || m.address == "" {
		return err
	}
	return mcp.CheckAddress(m.address, m.token)
}
