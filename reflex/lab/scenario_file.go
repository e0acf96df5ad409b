package lab

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/turnout/turnout/internal/textfile"
	"github.com/turnout/turnout/internal/yamlfile"
)

// maxScenarioBytes is two kilobytes for each of MaxObjects.
const maxScenarioBytes = 1 << 20

// ReadScenario reads a scenario file, which is YAML or JSON.
func ReadScenario(path string) (*Scenario, error) {
	text, err := textfile.ReadUpTo(path, maxScenarioBytes)
	if err != nil {
		return nil, err
	}
	return ParseScenario(path, text)
}

// ParseScenario is ReadScenario for text that is at hand. The file's name is for
// errors, and names a scenario that does not name itself.
func ParseScenario(file string, text []byte) (*Scenario, error) {
	s := new(Scenario)
	source, err := yamlfile.Decode(file, text, ScenarioVersion, s)
	if err != nil {
		return nil, err
	}
	if source.Line(&s.Objects)+source.Line(&s.Asteroids)+source.Line(&s.Unknown) == 0 {
		return nil, fmt.Errorf("%s lists no objects; for an empty field, write asteroids: 0", file)
	}
	s.Version, s.Name = ScenarioVersion, cmp.Or(s.Name, strings.TrimSuffix(filepath.Base(file), filepath.Ext(file)))
	for i := range s.Objects {
		o := &s.Objects[i]
		o.ID, o.Class = cmp.Or(o.ID, fmt.Sprint("O", i+1)), cmp.Or(Class(strings.ToUpper(string(o.Class))), Asteroid)
	}
	if err := s.check(source); err != nil {
		return nil, err
	}
	return s, nil
}
