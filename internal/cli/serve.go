package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/server"
)

// A serving is the `serve` command.
type serving struct {
	spec    app.ServiceSpec
	opts    server.Options
	decider providerFlags
	addr    string
}

func serveCommand() *cobra.Command {
	var s serving
	cmd := &cobra.Command{
		Use:   "serve [DIR]",
		Short: "Open the studio and the HTTP API over the flows in a folder",
		Long: "Open the studio and the HTTP API over the flows in DIR, by default this folder.\n\n" +
			"TURNOUT_TOKEN sets the server's token; otherwise one is made up at each start.\n" +
			"TURNOUT_APP_TOKEN sets a second one, which can only hold conversations and call /v1/systemone.",
		Example: "  turnout serve examples\n  turnout serve flows --read-only --addr :7420 --host bot.example.com",
		Args:    arguments(0, 1),
		RunE:    s.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&s.addr, "addr", "127.0.0.1:7420", "listen on `ADDRESS`")
	flags.Func("db", "keep the history in `FILE`, or at a postgres:// URL that several servers may share (default DIR/.turnout/history.db)", setHistory(&s.spec.DB))
	flags.BoolVar(&s.opts.ReadOnly, "read-only", false, "refuse every change to the flow files")
	flags.StringSliceVar(&s.opts.Hosts, "host", nil, "also answer to this host `NAME`; repeatable")
	flags.Float64Var(&s.opts.Rate, "rate", server.DefaultRate, "allow each token `N` requests a second")
	s.decider.register(cmd)
	return cmd
}

func (s *serving) run(cmd *cobra.Command, args []string) (err error) {
	given := os.Getenv("TURNOUT_TOKEN")
	s.opts.Token, s.opts.AppToken = cmp.Or(given, rand.Text()), os.Getenv("TURNOUT_APP_TOKEN")
	s.opts.Version, s.opts.Log = version(), slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	switch {
	case s.opts.Token == s.opts.AppToken:
		return errors.New("TURNOUT_APP_TOKEN is the same as TURNOUT_TOKEN; give the application one of its own")
	case !(s.opts.Rate > 0 && s.opts.Rate <= 1e9):
		return fmt.Errorf("--rate is %v; it must be above 0", s.opts.Rate)
	}

	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", s.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	s.spec.Dir, s.spec.Provider = firstOr(args, "."), s.decider.Config
	s.spec.Provider.Progress = cmd.ErrOrStderr()
	service, err := app.OpenService(cmd.Context(), s.spec)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, service.Close()) }()

	// A token that was given may be a production secret, and this may be a log.
	link := studioLink(listener.Addr())
	if given == "" || isTerminal(cmd.OutOrStdout()) {
		link.RawQuery = url.Values{"token": {s.opts.Token}}.Encode()
	}
	if err := present(cmd, served{URL: link.String(), Dir: service.Dir}, showServed); err != nil {
		return err
	}
	return server.New(service, s.opts).Serve(cmd.Context(), listener)
}

type served struct {
	URL string `json:"url"`
	Dir string `json:"dir"`
}

func showServed(p page, s served) {
	p.line(plain, "Serving the flows in %s. Open the studio:\n", s.Dir)
	p.line(strong, "  %s\n", s.URL)
}

func studioLink(listening net.Addr) *url.URL {
	addr := listening.(*net.TCPAddr)
	host := addr.IP.String()
	if addr.IP.IsUnspecified() {
		host = "localhost"
	}
	return &url.URL{Scheme: "http", Host: net.JoinHostPort(host, strconv.Itoa(addr.Port)), Path: "/"}
}
