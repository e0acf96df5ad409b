package lab

import (
	"encoding/json"
	"fmt"

	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// MaxLogBytes is room for the longest mission of the largest fleet, with all of a model's requests.
const MaxLogBytes = 128 << 20

// Write saves the log as JSON, in one step.
func (l *Log) Write(path string) error {
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if len(text) >= MaxLogBytes {
		return fmt.Errorf("%s would be larger than the %d MB that can be read back; fly a shorter mission", path, MaxLogBytes>>20)
	}
	return textfile.Write(path, append(text, '\n'))
}

// ReadLog reads a log that can be replayed.
func ReadLog(path string) (*Log, error) {
	text, err := textfile.ReadUpTo(path, MaxLogBytes)
	if err != nil {
		return nil, err
	}
	return ParseLog(path, text)
}

// ParseLog is ReadLog for text that is at hand. The file's name is for errors.
func ParseLog(file string, text []byte) (*Log, error) {
	if err := checkLengths(text); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	l := new(Log)
	// Another version may not fit these fields, and that is then the thing to say.
	if err := yamlfile.UnmarshalJSON(file, text, l); err != nil && l.Version <= LogVersion {
		return nil, err
	}
	if err := l.check(); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return l, nil
}
