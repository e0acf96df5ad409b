package steps

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/lazy"
	"github.com/turnout/turnout/internal/span"
)

const (
	// roleText is the role of a labelled value in the page's text, which is matched like a control.
	roleText = "text"
	// maxLabelWords tells a label from a sentence.
	maxLabelWords = 6
)

var (
	// readNoise says nothing about which value is meant.
	readNoise = lazy.Compile(`(?i)^(?:the )?(?:value|text|contents?) (?:of|in) |^(?:all|every row)(?: of| in)? |(?:whole|entire|full) | (?:of|on|for|in|from) (?:this|the current) \pL+| (?:shown|displayed|here|are)\b| (?:as|into|to) (?:csv|json)$|\?+$`)
	aTable    = anyOf(`table|list|grid|feed|rows`)
	aFormat   = whole(`csv|json`)
	labelEnd  = lazy.Compile(`:\s+|\s(?:is|are|was|=)\s`)
	sentences = lazy.Compile(`[.!]\s+`)
)

// read keeps a table, or a value that the page shows under a label.
func (p *policy) read(ctx context.Context, in instruction) (move, error) {
	r := in.first()
	text := readNoise.ReplaceAllString(r.target, "")
	name, _ := unquote(strings.Trim(r.value, "{}"))
	if aFormat.MatchString(name) {
		name = ""
	}
	tables := p.controls(func(c agent.Control) bool { return c.Can(agent.Read) && c.Role != agent.RolePage })
	values := labelled(p.now.View)
	if c, err := p.match(tables, anyhow, text); !isAbsent(err) && aTable.MatchString(mask(text)) {
		return finish(agent.Action{Verb: agent.Read, Target: c, Name: name}), err
	}
	if !p.present(values, exactly, text) {
		if _, err := p.match(tables, exactly, text); err == nil || aTable.MatchString(mask(text)) {
			c, err := p.find(ctx, tables, text)
			return finish(agent.Action{Verb: agent.Read, Target: c, Name: name}), err
		}
	}
	c, err := p.find(ctx, values, text)
	if isAbsent(err) {
		if table, tableErr := p.match(tables, anyhow, text); tableErr == nil && strings.HasSuffix(text, "s") {
			return finish(agent.Action{Verb: agent.Read, Target: table, Name: name}), nil
		}
	}
	return finish(agent.Action{Verb: agent.Copy, Value: c.Value, From: c.ID, Name: cmp.Or(name, plainest(text).name)}), err
}

// labelled returns each value in a view that has a label, as a control whose
// name is the label and whose ID is the line that it stands in.
func labelled(view agent.View) []agent.Control {
	var all []agent.Control
	var section string
	add := func(label, value, row, line string) {
		label, value = strings.Trim(label, " :"), strings.TrimSpace(value)
		if n := len(strings.Fields(label)); n > 0 && n <= maxLabelWords && value != "" {
			all = append(all, agent.Control{ID: line, Role: roleText, Name: label, Value: value, Context: row, Section: section})
		}
	}
	headings := map[string]bool{}
	for _, heading := range view.Headings {
		headings[heading] = true
	}
	var header []string
	lines := strings.Split(view.Text, "\n")
	for i, line := range lines {
		if headings[line] {
			section = line
		}
		cells := strings.Split(line, " | ")
		if len(cells) != len(header) {
			header = nil
		}
		if len(cells) == 2 {
			add(cells[0], cells[1], "", line)
		}
		for column, name := range header {
			add(name, cells[column], line, line)
		}
		if len(cells) > 1 {
			if header == nil && !slices.ContainsFunc(cells, isNumber) {
				header = cells
			}
			continue
		}
		found := len(all)
		for _, sentence := range sentences.Split(line, -1) {
			label, value := divide(sentence)
			add(label, value, "", line)
		}
		if len(all) == found && i+1 < len(lines) && definesNext(line, lines[i+1], headings) {
			add(line, lines[i+1], "", lines[i+1])
		}
	}
	section = ""
	for _, c := range view.Controls {
		if isField(c) && c.Type != "password" {
			add(title(c), c.Value, c.Context, "")
		}
	}
	add("page title", view.Title, "", view.Title)
	add("page URL", view.URL, "", view.URL)
	if i := slices.IndexFunc(view.Headings, func(h string) bool { return strings.Contains(view.Title, h) }); len(view.Headings) > 0 {
		add("main heading", view.Headings[max(i, 0)], "", "")
	}
	return all
}

// divide cuts "Total: $5", "The code is X7" or "Total $5" into a label and a value.
func divide(sentence string) (label, value string) {
	if at := labelEnd.FindStringIndex(sentence); at != nil && !strings.HasSuffix(sentence, "?") {
		return sentence[:at[0]], strings.TrimSuffix(sentence[at[1]:], ".")
	}
	if strings.Count(sentence, " ") > 2*maxLabelWords || !isNumber(sentence) {
		return "", ""
	}
	shaped := filter(span.Cut(sentence), func(s span.Span) bool { return isNumber(s.Text) })
	if len(shaped) != 1 {
		return "", ""
	}
	return cmp.Or(sentence[:shaped[0].Start], sentence[shaped[0].End:]), shaped[0].Text
}

// definesNext reports whether a line is a label for the line below, as in a definition list.
func definesNext(line, next string, headings map[string]bool) bool {
	return !headings[next] && !strings.Contains(next, " | ") && !labelEnd.MatchString(next) &&
		len(strings.Fields(next)) <= 2*maxLabelWords && !strings.HasSuffix(line, ".") && (!headings[line] || isNumber(next))
}
