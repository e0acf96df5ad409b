//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

const (
	manualPage = "docs/performance.md"
	beginMark  = "<!-- begin: go run ./bench/all -write -->\n"
	endMark    = "<!-- end: go run ./bench/all -write -->\n"

	header = "| Feature | Through | Time | CPU | Memory | Time ×10 | CPU ×10 | Memory ×10 | Growth | Peer |\n" +
		"| --- | --- | --: | --: | --: | --: | --: | --: | --: | --- |\n"

	// steepest is the most that ten times the job may cost, with room for noise.
	steepest = 12
)

// A table is Markdown, with a row for each way of each feature.
type table struct {
	strings.Builder
	feature string // the last row's
}

// add adds a row, and returns the text that this added. A feature with no size has no tenfold cost.
func (t *table) add(f feature, through string, usual, tenfold cost) string {
	from := t.Len()
	if from == 0 {
		t.WriteString(header)
	}
	var title string
	var links []string
	if f.name != t.feature {
		t.feature, title = f.name, f.name
		if f.usual > 0 {
			title += fmt.Sprintf(", %d %s", f.usual, f.units)
		}
		for _, p := range f.peers {
			links = append(links, fmt.Sprintf("[%s](#%s)", p.name, p.section))
		}
	}
	larger := "| | |"
	if f.usual > 0 {
		larger = fmt.Sprintf("%s | %s", tenfold, growth(usual, tenfold))
	}
	fmt.Fprintf(t, "| %s | %s | %s | %s | %s |\n", title, through, usual, larger, strings.Join(links, ", "))
	return t.String()[from:]
}

// growth says how many times CPU time or memory grew, whichever grew more.
func growth(usual, tenfold cost) string {
	times := max(float64(tenfold.cpu)/float64(usual.cpu), tenfold.megabytes/usual.megabytes)
	if times > steepest {
		return fmt.Sprintf("**%.1f, too steep**", times)
	}
	return fmt.Sprintf("%.1f", times)
}

func (c cost) String() string {
	return fmt.Sprintf("%s | %s | %.0f MB", brief(c.wall), brief(c.cpu), c.megabytes)
}

func brief(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.1f s", d.Seconds())
	}
	return fmt.Sprintf("%.0f ms", d.Seconds()*1000)
}

// publish puts the table between the marks on the manual's page.
func (t *table) publish() error {
	page, err := os.ReadFile(manualPage)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(page), beginMark)
	_, after, found := strings.Cut(rest, endMark)
	if !found {
		return fmt.Errorf("%s needs the lines %q and %q, to put the table between", manualPage, beginMark, endMark)
	}
	return os.WriteFile(manualPage, []byte(before+beginMark+"\n"+t.String()+"\n"+endMark+after), 0o600)
}
