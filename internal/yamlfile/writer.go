package yamlfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"
)

// A writer writes new values in the manner of a file.
type writer struct {
	asJSON     bool
	eol        string
	step       string // one level of indentation
	dashIndent int    // of a list under its key
}

// habits returns the writer that imitates doc.
func (s *scanner) habits(doc *span) writer {
	w := writer{asJSON: s.json, eol: s.newline, dashIndent: -1}
	if doc.bracketed && len(doc.parts) > 0 {
		start := doc.parts[0].start
		if margin := s.text[s.lineStart(start):start]; strings.Trim(margin, space) == "" {
			w.step = margin
		}
	}
	w.observe(doc)
	if w.step = cmp.Or(w.step, "  "); w.dashIndent < 0 {
		w.dashIndent = len(w.step)
	}
	return w
}

// observe takes each indentation from the first place that shows it.
func (w *writer) observe(s *span) {
	for _, p := range s.parts {
		switch v := p.value; {
		case p.key == nil || v.bracketed || v.parts == nil:
		case v.Kind == yaml.MappingNode && w.step == "":
			w.step = strings.Repeat(" ", max(v.column-s.column, 0))
		case v.Kind == yaml.SequenceNode && w.dashIndent < 0:
			w.dashIndent = v.column - s.column
		}
		w.observe(p.value)
	}
}

func (w writer) lineEnds(text string) string { return strings.ReplaceAll(text, "\n", w.eol) }

// indentedPart returns a part of an indented collection, from its column on.
func (w writer) indentedPart(in yaml.Kind, key string, n *yaml.Node, column int) string {
	if in == yaml.SequenceNode {
		return "-" + w.indentedValue(in, n, column)
	}
	return w.scalar(textNode(key), 0, false) + ":" + w.indentedValue(in, n, column)
}

// indentedValue returns what follows the colon or the dash of a part at column.
func (w writer) indentedValue(in yaml.Kind, n *yaml.Node, column int) string {
	switch {
	case strings.Contains(n.Value, "\n") && fitsBlock(n):
		return " " + block(n.Value, column+len(w.step), 0)
	case n.Kind == yaml.ScalarNode:
		return " " + w.scalar(n, 0, false)
	case n.Style == yaml.FlowStyle || len(n.Content) == 0:
		return " " + w.bracketedValue(n, "")
	case in == yaml.SequenceNode:
		column += len("- ")
	case n.Kind == yaml.SequenceNode:
		column += w.dashIndent
	default:
		column += len(w.step)
	}
	var parts []string
	for children := range slices.Chunk(n.Content, stride(n)) {
		parts = append(parts, w.indentedPart(n.Kind, children[0].Value, children[len(children)-1], column))
	}
	newLine := "\n" + strings.Repeat(" ", column)
	if in == yaml.SequenceNode {
		return " " + strings.Join(parts, newLine)
	}
	return newLine + strings.Join(parts, newLine)
}

// bracketedValue returns n on one line or, in JSON with a margin, on several.
func (w writer) bracketedValue(n *yaml.Node, margin string) string {
	if w.asJSON && margin != "" {
		var out bytes.Buffer
		_ = json.Indent(&out, appendJSON(nil, n), margin, w.step) // appendJSON writes valid JSON
		return out.String()
	}
	if n.Kind == yaml.ScalarNode {
		return w.scalar(n, 0, true)
	}
	var parts []string
	for children := range slices.Chunk(n.Content, stride(n)) {
		text := w.bracketedValue(children[0], "")
		if n.Kind == yaml.MappingNode {
			text += ": " + w.bracketedValue(children[1], "")
		}
		parts = append(parts, text)
	}
	if n.Kind == yaml.MappingNode {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

// scalar returns n on one line, quoted as style says if it can be.
func (w writer) scalar(n *yaml.Node, style yaml.Style, inBrackets bool) string {
	switch {
	case w.asJSON || n.Tag != "!!str":
		return string(appendJSON(nil, n))
	case style&yaml.DoubleQuotedStyle != 0 || !printable(n.Value):
	case style&yaml.SingleQuotedStyle != 0:
		return "'" + strings.ReplaceAll(n.Value, "'", "''") + "'"
	case needsNoQuotes(n, inBrackets):
		return n.Value
	}
	return strconv.Quote(n.Value) // YAML has all of Go's escapes
}

func needsNoQuotes(n *yaml.Node, inBrackets bool) bool {
	bare := n.Value
	if inBrackets {
		n, bare = &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{n}}, "["+bare+"]"
	}
	out, err := yaml.Marshal(n)
	return err == nil && string(out) == bare+"\n"
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) })
}

// fitsBlock reports whether n is text that [block] can hold.
func fitsBlock(n *yaml.Node) bool {
	text := strings.TrimSuffix(n.Value, "\n")
	return n.Tag == "!!str" && text != "" && text == strings.TrimSpace(text) && printable(strings.ReplaceAll(text, "\n", ""))
}

// block returns text as a block at column: line for line or, given a width and
// a single paragraph, folded.
func block(text string, column, width int) string {
	text, ended := strings.CutSuffix(text, "\n")
	header, lines := "|", strings.Split(text, "\n")
	if words := strings.Fields(text); width > 0 && strings.Join(words, " ") == text {
		header, lines = ">", []string{words[0]}
		for _, word := range words[1:] {
			if last := &lines[len(lines)-1]; len(*last)+len(" ")+len(word) <= width {
				*last += " " + word
			} else {
				lines = append(lines, word)
			}
		}
	}
	if !ended {
		header += "-"
	}
	for i, line := range lines {
		if line != "" {
			lines[i] = strings.Repeat(" ", column) + line
		}
	}
	return header + "\n" + strings.Join(lines, "\n")
}
