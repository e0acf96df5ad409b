package qa

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// Load reads a suite: YAML, JSON, or JevOnly's JSON Lines.
func Load(path string) (*Suite, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse is [Load] for a file's text.
func Parse(path string, text []byte) (*Suite, error) {
	parse := parseYAML
	if isJSONLines(path, text) {
		parse = parseJevOnly
	}
	s, err := parse(path, text)
	if err != nil {
		return nil, err
	}
	s.Path, s.Name = path, cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(stem(path)), ".qa"))
	return s, nil
}

func parseYAML(path string, text []byte) (*Suite, error) {
	s := new(Suite)
	source, err := yamlfile.Decode(path, text, Version, s)
	if err != nil {
		return nil, err
	}
	s.Irreversible = folded(s.Irreversible)
	for i := range s.Cases {
		c := &s.Cases[i]
		c.Line, c.Irreversible = source.Line(c), folded(c.Irreversible)
	}
	return s, s.validate(source.Errorf)
}

// folded takes "Allow" for "allow".
func folded(p agent.Permission) agent.Permission {
	return agent.Permission(strings.ToLower(strings.TrimSpace(string(p))))
}

// Append returns text, that of a YAML or JSON suite called path, with one more
// case, and its comments kept. Empty text starts a suite.
func Append(path string, text []byte, c Case) (appended []byte, err error) {
	switch {
	case isJSONLines(path, text):
		return nil, &yamlfile.Error{File: path, Err: errJSONLines}
	case len(bytes.TrimSpace(text)) == 0:
		appended, err = yamlfile.Encode(path, Suite{Version: Version, Cases: []Case{c}})
	default:
		appended, err = yamlfile.Update(path, text, Version, func(s Suite) Suite {
			s.Cases = append(s.Cases, c)
			return s
		})
	}
	if err != nil {
		return nil, err
	}
	if _, err := Parse(path, appended); err != nil {
		return nil, err
	}
	return appended, nil
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
