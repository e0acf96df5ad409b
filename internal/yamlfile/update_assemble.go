package yamlfile

import (
	"cmp"
	"strings"

	"go.yaml.in/yaml/v4"
)

// assemble returns the text of the collection s with the given parts. It reports
// false if s has no parts to imitate, or is to have none.
func (e *editor) assemble(s *span, edits []partEdit) (string, bool) {
	switch {
	case len(edits) == 0 || len(s.parts) == 0:
		return "", false
	case s.bracketed:
		return e.assembleBracketed(s, edits), true
	}
	return e.assembleIndented(s, edits), true
}

// revisePart returns the text of p up to its value, and from there to the
// value's end. It reports false if the value must be written afresh.
func (e *editor) revisePart(in *span, p part, edit partEdit) (head, value string, ok bool) {
	head = e.text[p.start:p.mark]
	if p.key != nil && p.key.Value != edit.key {
		head = e.text[p.start:p.key.from] + e.scalar(textNode(edit.key), p.key.Style, in.bracketed) + e.text[p.key.to:p.mark]
	}
	if !edit.want.IsValid() {
		return head, e.text[p.mark:p.value.to], true
	}
	value, ok = e.revise(p.value, in, edit.have, edit.want)
	return head, e.text[p.mark:p.value.from] + value, ok
}

func (e *editor) assembleIndented(s *span, edits []partEdit) string {
	margin := strings.Repeat(" ", s.column)
	var out strings.Builder
	opening, _ := e.above(s.parts[0])
	out.WriteString(opening)
	spacing, _ := e.above(s.parts[len(s.parts)-1])
	if len(s.parts) == 1 || strings.Contains(spacing, "#") {
		spacing = ""
	}
	stranded := e.stranded(s, edits)
	for i, edit := range edits {
		gap, comments, text := spacing, "", ""
		if edit.source < 0 {
			text = e.lineEnds(e.indentedPart(s.Kind, edit.key, edit.node(), s.column) + "\n")
			if edit.field.name != "" {
				gap = ""
			}
		} else {
			p := s.parts[edit.source]
			if gap, comments = e.above(p); edit.source == 0 {
				gap = spacing
			}
			if edit.source == 0 && edit.field.name != "" {
				gap = ""
			}
			gap, text = stranded[edit.source]+gap, e.indentedText(s, p, edit)
		}
		if i == 0 && !strings.Contains(gap, "#") {
			gap = ""
		}
		out.WriteString(gap + comments + margin + text)
	}
	out.WriteString(stranded[len(s.parts)])
	if s.from != e.lineStart(s.from) { // it starts on its dash's line
		return strings.TrimLeft(out.String(), " ")
	}
	return out.String()
}

// stranded returns the comments above deleted parts that are not about them
// alone, by the index of the next part that stays. Those are the ones set off by
// a blank line, and those above a plain item, which tend to head a group.
func (e *editor) stranded(s *span, edits []partEdit) map[int]string {
	stays := make(map[int]bool, len(edits))
	for _, edit := range edits {
		stays[edit.source] = true
	}
	found, pending := map[int]string{}, ""
	for i, p := range s.parts {
		if stays[i] {
			found[i], pending = pending, ""
			continue
		}
		gap, comments := e.above(p)
		if i > 0 && strings.Contains(gap, "#") {
			pending += strings.TrimRight(gap, space) + e.eol
		}
		if p.key == nil && p.value.Kind == yaml.ScalarNode {
			pending += comments
		}
	}
	found[len(s.parts)] = pending
	return found
}

// indentedText returns the lines of p, a part of the indented collection s, as edited.
func (e *editor) indentedText(s *span, p part, edit partEdit) string {
	head, value, ok := e.revisePart(s, p, edit)
	tail := e.text[p.value.to:p.end]
	if ok {
		return head + value + tail
	}
	beside := e.text[p.mark:e.lineEnd(p.mark)]
	if p.value.bracketed || p.value.parts == nil {
		beside, tail, _ = strings.Cut(tail, "\n")
	}
	if !strings.HasPrefix(strings.TrimLeft(beside, space), "#") {
		beside = ""
	}
	first, rest, _ := strings.Cut(e.indentedValue(s.Kind, edit.node(), s.column)+"\n", "\n")
	return head + e.lineEnds(first+strings.TrimRight(beside, space)+"\n"+rest) + tail
}

func (e *editor) assembleBracketed(s *span, edits []partEdit) string {
	// What stands before each part and before the closing bracket, and the comment after each part.
	before, after := make([]string, len(s.parts)+1), make([]string, len(s.parts))
	before[0] = e.text[s.from+1 : s.parts[0].start]
	endsInComma := false
	for i, p := range s.parts {
		next, comma := s.to-1, e.next(p.end)
		if i+1 < len(s.parts) {
			next = s.parts[i+1].start
		}
		between := e.text[p.end:next]
		if endsInComma = e.at(comma) == ','; endsInComma {
			between = e.text[p.end:comma] + e.text[comma+1:next]
		}
		if line, _, _ := strings.Cut(between, "\n"); strings.Contains(line, "#") {
			after[i] = strings.TrimSuffix(line, "\r")
		}
		before[i+1] = between[len(after[i]):]
	}
	usual, margin := cmp.Or(before[len(s.parts)-1], " "), ""
	if i := strings.LastIndexByte(usual, '\n'); i >= 0 {
		margin = usual[i+1:]
		usual = e.eol + margin
	}

	var out strings.Builder
	out.WriteByte(e.text[s.from])
	comment := ""
	write := func(lead, text string) {
		if comment != "" && !strings.Contains(lead, "\n") { // a comment runs to the end of its line
			line := e.text[e.lineStart(s.from):]
			lead = e.eol + strings.Repeat(" ", len(line)-len(strings.TrimLeft(line, " -"))+len(e.step))
		}
		out.WriteString(comment + lead + text)
	}
	for i, edit := range edits {
		lead, text := usual, e.bracketedText(s, edit, margin)
		switch {
		case edit.source >= 0 && strings.Contains(before[edit.source], "#"), edit.source > 0 && i > 0:
			lead = before[edit.source]
		case i == 0 && !strings.Contains(before[0], "#"):
			lead = before[0]
		}
		if i+1 < len(edits) || endsInComma {
			text += ","
		}
		write(lead, text)
		if comment = ""; edit.source >= 0 {
			comment = after[edit.source]
		}
	}
	write(before[len(s.parts)], e.text[s.to-1:s.to])
	return out.String()
}

// bracketedText returns a part of the bracketed collection s, as edited. The
// margin is empty unless each part starts a line.
func (e *editor) bracketedText(s *span, edit partEdit, margin string) string {
	if edit.source >= 0 {
		if head, value, ok := e.revisePart(s, s.parts[edit.source], edit); ok {
			return head + value
		}
	}
	value := e.lineEnds(e.bracketedValue(edit.node(), margin))
	if s.Kind == yaml.MappingNode {
		return e.scalar(textNode(edit.key), 0, true) + ": " + value
	}
	return value
}

// rewriteScalar returns n written in the manner of s, which it replaces.
func (e *editor) rewriteScalar(s, in *span, n *yaml.Node) string {
	if in.bracketed || s.Style&quotedStyle != 0 {
		return e.scalar(n, s.Style, in.bracketed)
	}
	if strings.Trim(e.text[s.to:e.lineEnd(s.to)], space) != "" { // a block would swallow the comment
		return e.scalar(n, s.Style, false)
	}
	header, body, _ := strings.Cut(e.text[s.from:s.to], "\n")
	comment, column, width := "", in.column+len(e.step), 0
	if s.Style&blockStyle != 0 {
		comment = strings.TrimRight(strings.TrimLeft(header, "|>+-0123456789"), space)
		column = max(len(body)-len(strings.TrimLeft(body, " ")), in.column+1)
	}
	if s.Style&yaml.FoldedStyle != 0 {
		for line := range strings.Lines(body) {
			width = max(width, len(strings.Trim(line, space)))
		}
	}
	if !fitsBlock(n) || s.Style&blockStyle == 0 && !strings.Contains(n.Value, "\n") {
		return e.scalar(n, 0, false) + comment
	}
	return e.lineEnds(strings.Replace(block(n.Value, column, width), "\n", comment+"\n", 1))
}
