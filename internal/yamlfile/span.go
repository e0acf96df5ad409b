package yamlfile

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/turnout/turnout/internal/lazy"
)

const (
	space       = " \t\r\n"
	quotedStyle = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle
	blockStyle  = yaml.LiteralStyle | yaml.FoldedStyle
)

// A span is a node and the stretch of text that it stands in, its anchor aside.
// That of an indented collection is made of whole lines.
type span struct {
	*yaml.Node
	from, to  int
	bracketed bool // a collection in [ ] or { }
	column    int  // of an indented collection's keys or dashes
	parts     []part
	dangling  bool // it holds an alias whose anchor is going away
}

// A part is an entry of a mapping, or an item of a sequence.
type part struct {
	key, value *span
	// The part's own text is from start to end, and its value follows mark. Its
	// predecessor ends at after; between the two are comments, space and commas.
	after, start, mark, end int
}

// A scanner finds the spans, as the parser tells only where a node starts. The
// text has been parsed, so the nodes say what comes next.
type scanner struct {
	text    string
	json    bool
	newline string
	lost    map[string]bool // anchors that are going away
}

// newScanner returns a scanner of text with its last line ended.
func newScanner(name string, text []byte, lost map[string]bool) scanner {
	s := scanner{text: string(text), json: IsJSON(name, text), newline: "\n", lost: lost}
	if first, _, _ := strings.Cut(s.text, "\n"); strings.HasSuffix(first, "\r") {
		s.newline = "\r\n"
	}
	if !strings.HasSuffix(s.text, "\n") {
		s.text += s.newline
	}
	return s
}

var prologue = lazy.Compile(`\A(?:(?:\s|#.*|%.*)*---\s)?`)

func (s *scanner) document(root *yaml.Node) *span {
	doc := s.node(root, len(prologue.FindString(s.text)))
	if !doc.bracketed && len(doc.parts) > 0 { // the comments at the top are about the file
		doc.from = s.lineStart(doc.parts[0].start)
		doc.parts[0].after = doc.from
	}
	return doc
}

// node returns the span of n, the next node after pos.
func (s *scanner) node(n *yaml.Node, pos int) *span {
	pos = s.skipProperties(n, pos)
	start := s.next(pos)
	out := &span{Node: n, from: start}
	switch {
	case n.Kind == yaml.AliasNode:
		out.to, out.dangling = s.skipPrinted(start, "*"+n.Value), s.lost[n.Value]
	case n.Kind == yaml.ScalarNode && n.Value == "" && n.Style&^yaml.TaggedStyle == 0 && !s.json:
		out.from, out.to = pos, pos
	case n.Kind == yaml.ScalarNode:
		out.to = s.skipScalar(n, start)
	case s.json || n.Style&yaml.FlowStyle != 0:
		s.bracketed(out)
	default:
		s.indented(out, pos)
	}
	for _, p := range out.parts {
		out.dangling = out.dangling || p.value.dangling
	}
	return out
}

func (s *scanner) bracketed(out *span) {
	out.bracketed = true
	if out.Kind == yaml.MappingNode && s.at(out.from) != '{' { // the pair in [a: b] has no parts to edit
		out.to = s.part(out, 0, out.from).end
		return
	}
	pos := out.from + 1
	for i := 0; i < len(out.Content); i += stride(out.Node) {
		p := s.part(out, i, s.skipComma(pos))
		p.after, pos = pos, p.end
		out.parts = append(out.parts, p)
	}
	out.to = min(s.next(s.skipComma(pos))+1, len(s.text))
}

func (s *scanner) indented(out *span, pos int) {
	out.column = out.from - s.lineStart(out.from)
	out.from = min(out.from, s.lineEnd(pos))
	out.to = out.from
	for i := 0; i < len(out.Content); i += stride(out.Node) {
		p := s.part(out, i, out.to)
		if p.value.bracketed || p.value.parts == nil {
			p.end = s.lineEnd(p.end)
		}
		p.end = s.skipCommentsBeyond(out.column, p.end)
		out.parts, out.to = append(out.parts, p), p.end
	}
}

// part scans the part of a collection that starts with its i-th child.
func (s *scanner) part(in *span, i, pos int) part {
	p := part{after: pos, start: s.next(pos)}
	p.mark = p.start
	switch {
	case in.Kind == yaml.MappingNode:
		if s.at(p.start) == '?' && strings.IndexByte(space, s.at(p.start+1)) >= 0 {
			p.mark++
		}
		p.key = s.node(in.Content[i], p.mark)
		p.mark = p.key.to
		if colon := s.next(p.mark); s.at(colon) == ':' {
			p.mark = colon + 1
		}
		i++
	case !in.bracketed:
		p.mark = min(p.start+len("-"), len(s.text))
	}
	p.value = s.node(in.Content[i], p.mark)
	p.end = p.value.to
	return p
}

// above splits the lines above p into the comments that touch it, and the gap
// before those.
func (s *scanner) above(p part) (gap, comments string) {
	lines := s.text[p.after:max(p.after, s.lineStart(p.start))]
	end := 0
	for line := range strings.Lines(lines) {
		if end += len(line); strings.Trim(line, space) == "" {
			gap = lines[:end]
		}
	}
	return gap, lines[len(gap):]
}

// stride returns how many of a collection's children make one part.
func stride(n *yaml.Node) int {
	if n.Kind == yaml.MappingNode {
		return 2
	}
	return 1
}

func (s *scanner) skipProperties(n *yaml.Node, pos int) int {
	anchored, tagged := n.Anchor != "", n.Style&yaml.TaggedStyle != 0
	for {
		switch start := s.next(pos); {
		case anchored && s.at(start) == '&':
			anchored, pos = false, s.skipPrinted(start, "&"+n.Anchor)
		case tagged && s.at(start) == '!':
			tagged, pos = false, start+max(strings.IndexAny(s.text[start:], space), 0)
		default:
			return pos
		}
	}
}

func (s *scanner) skipScalar(n *yaml.Node, pos int) int {
	switch quote := s.at(pos); {
	case quote == '"' || quote == '\'':
		for pos++; pos < len(s.text); pos++ {
			switch c := s.text[pos]; {
			case c == '\\' && quote == '"', c == '\'' && quote == c && s.at(pos+1) == c:
				pos++
			case c == quote:
				return pos + 1
			}
		}
		return len(s.text)
	case s.json && isNull(n):
		return pos + len("null")
	case n.Style&blockStyle != 0:
		header, _, _ := strings.Cut(s.text[pos:], "\n")
		pos += len(strings.TrimRight(header, space))
	}
	return s.skipPrinted(pos, n.Value)
}

// skipPrinted moves past value, however the text folds and indents it.
func (s *scanner) skipPrinted(pos int, value string) int {
	for i := range len(value) {
		if strings.IndexByte(space, value[i]) < 0 {
			pos = min(len(s.text)-len(strings.TrimLeft(s.text[pos:], space))+1, len(s.text))
		}
	}
	return pos
}

func (s *scanner) skipComma(pos int) int {
	if next := s.next(pos); s.at(next) == ',' {
		return next + 1
	}
	return pos
}

// skipCommentsBeyond moves past the comment lines that are indented beyond
// column, which belong to what is above them.
func (s *scanner) skipCommentsBeyond(column, pos int) int {
	end := pos
	for line := range strings.Lines(s.text[pos:]) {
		rest := strings.TrimLeft(line, space)
		switch end += len(line); {
		case rest == "":
		case rest[0] == '#' && len(line)-len(rest) > column:
			pos = end
		default:
			return pos
		}
	}
	return pos
}

// next returns the first place from pos on that is neither space nor comment.
func (s *scanner) next(pos int) int {
	for {
		pos = len(s.text) - len(strings.TrimLeft(s.text[pos:], space))
		if s.at(pos) != '#' {
			return pos
		}
		pos = s.lineEnd(pos)
	}
}

func (s *scanner) at(pos int) byte {
	if pos >= len(s.text) {
		return 0
	}
	return s.text[pos]
}

func (s *scanner) lineStart(pos int) int { return strings.LastIndexByte(s.text[:pos], '\n') + 1 }

// lineEnd returns the start of the line after the one that holds pos.
func (s *scanner) lineEnd(pos int) int {
	if i := strings.IndexByte(s.text[pos:], '\n'); i >= 0 {
		return pos + i + 1
	}
	return len(s.text)
}
