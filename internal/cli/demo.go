package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/turnout/turnout/examples"
	"github.com/turnout/turnout/internal/shop"
)

// demoAddr is where the example suite expects the shop.
const demoAddr = "127.0.0.1:7421"

// A demo is the `demo` command.
type demo struct {
	opts shop.Options
	addr string
	list bool
}

func demoCommand() *cobra.Command {
	var d demo
	cmd := &cobra.Command{
		Use:   "demo [DIR]",
		Short: "Serve a small shop to try browser suites on",
		Long: "Serve a small shop to try browser suites on, and write its suite, shop.qa.yaml,\n" +
			"into DIR, by default this folder. A file that is already there is kept.",
		Example: "  turnout demo\n  turnout demo --variant wrong-total\n  turnout demo --list",
		Args:    arguments(0, 1),
		RunE:    d.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&d.addr, "addr", demoAddr, "listen on `ADDRESS`")
	flags.StringVar(&d.opts.Variant, "variant", "", "serve the shop with the breakage or harmless change called `NAME`")
	flags.BoolVar(&d.list, "list", false, "list the variants")
	return cmd
}

func (d *demo) run(cmd *cobra.Command, args []string) error {
	if d.list {
		return present(cmd, shopVariants{shop.Breakages, shop.HarmlessChanges}, showVariants)
	}
	server, err := shop.Start(d.addr, d.opts)
	if _, ok := errors.AsType[*net.OpError](err); ok {
		return fmt.Errorf("%w; stop the shop that is running, or choose another address with --addr", err)
	} else if err != nil {
		return err
	}
	defer server.Close()

	open := openShop{URL: server.URL, Variant: d.opts.Variant, Suite: filepath.Join(firstOr(args, "."), "shop.qa.yaml")}
	if open.Written, err = writeIfAbsent(open.Suite, examples.ShopSuite); err != nil {
		return fmt.Errorf("%w; name a folder that the suite can be written to", err)
	}
	if err := present(cmd, open, showShop); err != nil {
		return err
	}
	<-cmd.Context().Done()
	return nil
}

func writeIfAbsent(path string, text []byte) (written bool, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, err = file.Write(text)
	return true, errors.Join(err, file.Close())
}

type openShop struct {
	URL     string `json:"url"`
	Variant string `json:"variant,omitempty"`
	Suite   string `json:"suite"`
	Written bool   `json:"written"`
}

func showShop(p page, s openShop) {
	p.line(strong, "The demo shop is open at %s", s.URL)
	if s.Variant != "" {
		p.line(wary, "This is its variant %s.", s.Variant)
	}
	if s.Written {
		p.line(plain, "Its suite has been written to %s.", s.Suite)
	}
	run := "turnout qa " + shellWord(s.Suite)
	if s.URL != "http://"+demoAddr {
		run += " --base-url " + s.URL
	}
	p.line(plain, "\nIn another terminal, run the suite. The first run records, and the next replays with no model:\n")
	p.line(strong, "  %s\n", run)
	p.line(plain, "Then stop the shop with Ctrl+C, add one of these to its command, and run the suite again:\n")
	p.line(plain, "  --variant wrong-total   a breakage, which fails")
	p.line(plain, "  --variant log-in        a rewording, which heals")
	p.line(faint, "\n`turnout demo --list` names the others.")
}

// shellWord quotes a path with spaces, in the way that every shell reads.
func shellWord(path string) string {
	if strings.Contains(path, " ") {
		return `"` + path + `"`
	}
	return path
}

type shopVariants struct {
	Breakages []shop.Variant `json:"breakages"`
	Harmless  []shop.Variant `json:"harmless"`
}

func showVariants(p page, v shopVariants) {
	list := func(title string, variants []shop.Variant) {
		p.line(strong, "%s", title)
		for _, variant := range variants {
			p.line(plain, "  %-20s %s", variant.Name, variant.About)
		}
	}
	list("Breakages, on which a suite should fail", v.Breakages)
	p.gap()
	list("Harmless changes, on which it should pass", v.Harmless)
}
