package convert

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
)

// An element is a node of an SCXML document.
type element struct {
	name     string
	line     int
	attrs    map[string]string
	parent   *element
	children []*element
}

func (e *element) place() string { return fmt.Sprintf("Line %d", e.line) }

func (e *element) isState() bool {
	return e.name == "state" || e.name == "parallel" || e.name == "final" || e.name == "history"
}

func (e *element) list(attr string) []string { return strings.Fields(e.attrs[attr]) }

func isXML(text []byte) bool {
	text = bytes.TrimSpace(text)
	return bytes.HasPrefix(text, []byte("<")) && bytes.Contains(text, []byte("scxml"))
}

// parseXML returns a document's elements in order, the root first.
func parseXML(path string, text []byte) ([]*element, error) {
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is UTF-8 by now
	var all []*element
	for open := []*element{{}}; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if err != nil {
			return nil, fmt.Errorf("%s:%d: this is not well-formed XML: %w", path, line, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > maxNesting {
				return nil, fmt.Errorf("%s:%d: elements are nested more than %d deep; flatten the chart", path, line, maxNesting)
			}
			if len(all) == maxElements {
				return nil, fmt.Errorf("%s: the chart has more than %d elements; split it", path, maxElements)
			}
			e := &element{name: token.Name.Local, line: line, attrs: map[string]string{}, parent: open[len(open)-1]}
			for _, attr := range token.Attr {
				if attr.Name.Space == "" {
					e.attrs[attr.Name.Local] = attr.Value
				}
			}
			e.parent.children = append(e.parent.children, e)
			all, open = append(all, e), append(open, e)
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 1 {
				return all, nil
			}
		}
	}
}

// embedded reports whether e is part of another document, such as an invoked chart.
func (e *element) embedded() bool {
	for e = e.parent; e != nil; e = e.parent {
		if e.name == "content" || e.name == "data" {
			return true
		}
	}
	return false
}

// enteredByDefault reports whether e may be entered with its parent though nothing names it.
func (e *element) enteredByDefault() bool {
	siblings := e.parent.children
	return e.parent.name == "parallel" || e.parent.attrs["initial"] == "" && siblings[slices.IndexFunc(siblings, (*element).isState)] == e
}
