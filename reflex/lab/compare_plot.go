package lab

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/clip"
)

// The plot's columns and rows, in pixels.
const (
	plotWidth, plotMargin          = 1140, 32
	barsX, barsWidth               = 330, 170
	gapsX, gapsWidth, verdictX     = 610, 190, 1000
	plotRow, plotHeading, plotLine = 26, 46, 18
	// plotLetters is as many as fit on a line of notes.
	plotLetters = 160
)

const plotStyle = `text{font:13px system-ui,-apple-system,"Segoe UI",Helvetica,Arial,sans-serif;fill:#1f2933;font-variant-numeric:tabular-nums}
.title{font-size:21px;font-weight:650}.measure{font-size:14px;font-weight:650}.faint{fill:#616e7c;font-size:12px}
.rule{stroke:#e4e7eb}.zero{stroke:#9aa5b1;stroke-dasharray:3 3}.whisker{stroke:#1f2933;stroke-width:1.5}`

var (
	setupColours = []string{"#9aa5b1", "#5b8def", "#b083e0", "#e9a23b", "#3fb5b5", "#e57fa8"}
	judgeColours = map[string]string{"better": "#0b7a4b", "worse": "#c62f3e", string(Higher): "#2f5fc4", string(Lower): "#2f5fc4"}
)

// A plot is SVG that is written from the top down.
type plot struct {
	bytes.Buffer
	y float64
}

// SVG draws each measure's means, and beside them the differences from the first
// set-up with their intervals. It leaves out a measure that is 0 throughout.
func (c *Comparison) SVG() []byte {
	p := &plot{y: 44}
	p.text(plotMargin, "title", fmt.Sprintf("%d set-ups on the same %d seeds", len(c.Entries), c.Missions))
	p.y += 22
	p.text(plotMargin, "faint", strings.TrimSuffix(fmt.Sprintf("Seeds %s · %s", c.Seeds, strings.ReplaceAll(c.Shared, ",", " · ")), " · "))
	p.text(barsX, "faint", "Mean")
	p.text(gapsX, "faint", "Difference from "+clip.To(c.Entries[0].Name, 36)+", with its 95% interval")
	for i, m := range c.Measures {
		if c.Shows(i) {
			p.panel(m, i, c.Entries)
		}
	}
	p.rule()
	p.y += 8
	for _, note := range c.Notes() {
		p.note(note)
	}
	height := p.y + plotMargin
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%g" viewBox="0 0 %[1]d %[2]g">
<title>Drone lab comparison</title><style>%s</style><rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, plotWidth, height, plotStyle, p.Bytes())
}

func (p *plot) panel(m Measure, at int, entries []Entry) {
	most, widest := math.SmallestNonzeroFloat64, math.SmallestNonzeroFloat64
	for _, e := range entries {
		f := e.Figures[at]
		if most = max(most, f.span().High); f.Difference != nil {
			widest = max(widest, -f.Difference.span().Low, f.Difference.span().High)
		}
	}
	if m.Unit == "%" {
		most = 100
	}
	bar := func(value float64) float64 { return barsX + barsWidth*(value/most) }
	gap := func(value float64) float64 { return gapsX + gapsWidth/2*(1+value/widest) }

	p.rule()
	p.y += plotHeading / 2
	p.text(plotMargin, "measure", m.Title)
	p.line("zero", gap(0), p.y+8, gap(0), p.y+float64(plotRow*len(entries))+6, "")
	for i, e := range entries {
		p.y += plotRow
		f, middle := e.Figures[at], p.y-4.5
		p.text(plotMargin, "", clip.To(e.Name, 34)+" ("+e.kind()+")")
		fmt.Fprintf(p, `<rect x="%d" y="%g" width="%.1f" height="14" rx="2" fill="%s"/>`, barsX, middle-7, max(bar(f.Mean)-barsX, 1), setupColours[i%len(setupColours)])
		p.line("whisker", bar(f.span().Low), middle, bar(f.span().High), middle, "")
		p.text(barsX+barsWidth+12, "", m.Value(f.Estimate))
		d := f.Difference
		if d == nil {
			continue
		}
		colour, found := judgeColours[m.Judge(d)]
		if !found {
			colour = "#616e7c"
		}
		if d.Seeds > 0 {
			p.line("", gap(d.span().Low), middle, gap(d.span().High), middle, `stroke-width="3" stroke-linecap="round" stroke="`+colour+`"`)
			fmt.Fprintf(p, `<circle cx="%.1f" cy="%g" r="4" fill="%s" stroke="#fff"/>`, gap(d.Mean), middle, colour)
		}
		p.text(gapsX+gapsWidth+14, "faint", m.Change(d))
		fmt.Fprintf(p, `<text x="%d" y="%g" style="fill:%s;font-weight:600">%s</text>`, verdictX, p.y, colour, m.Judge(d))
	}
}

// kind says who flew, where there is little room.
func (e Entry) kind() string {
	if e.Total.ByModel == 0 {
		return "code"
	}
	return fmt.Sprintf("%d%% model", 100*e.Total.ByModel/e.Total.Decisions)
}

// span returns the interval or, failing that, the mean alone.
func (e Estimate) span() Interval {
	if e.Interval == nil {
		return Interval{e.Mean, e.Mean}
	}
	return *e.Interval
}

func (p *plot) rule() {
	p.y += 16
	p.line("rule", plotMargin, p.y, plotWidth-plotMargin, p.y, "")
}

func (p *plot) line(class string, x1, y1, x2, y2 float64, more string) {
	fmt.Fprintf(p, `<line class="%s" x1="%.1f" y1="%g" x2="%.1f" y2="%g" %s/>`, class, x1, y1, x2, y2, more)
}

func (p *plot) text(x int, class, text string) {
	fmt.Fprintf(p, `<text class="%s" x="%d" y="%g">`, class, x, p.y)
	_ = xml.EscapeText(p, []byte(text)) // a buffer takes everything
	p.WriteString("</text>\n")
}

// note writes a paragraph, as SVG wraps no text.
func (p *plot) note(text string) {
	for words := strings.Fields(text); len(words) > 0; {
		letters := 0
		n := slices.IndexFunc(words, func(word string) bool { letters += len(word) + 1; return letters > plotLetters })
		if n <= 0 {
			n = len(words)
		}
		p.y += plotLine
		p.text(plotMargin, "faint", strings.Join(words[:n], " "))
		words = words[n:]
	}
	p.y += 4
}
