package convert

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/lazy"
)

// maxNesting is far deeper than any chart that a person can read, and keeps recursion shallow.
const maxNesting = 200

const (
	// maxStates bounds the memory of an import, as writing a state out takes some 17 KB.
	maxStates = 50_000
	// maxElements is room for as many states in SCXML, with what they hold.
	maxElements = 10 * maxStates
)

var errTooManyStates = fmt.Errorf("this would make more than %d states; split the file", maxStates)

// A draft is what the import of a statechart gathers beside its states.
type draft struct {
	data     []flow.Datum
	notes    []string
	standIns map[string]string // the datum for each guard that could not be translated
}

func (d *draft) note(place, format string, args ...any) {
	d.notes = append(d.notes, place+": "+fmt.Sprintf(format, args...))
}

var (
	identifier    = lazy.Compile(`^[A-Za-z_]\w*$`)
	notIdentifier = lazy.Compile(`\W+`)
	// reserved lists the names that mean something else in a guard.
	reserved = strings.Fields(`active known true false null in as break const continue else for function if import
		let loop package namespace return var void while bool bytes double dyn int list map null_type string type uint`)
)

// free reports whether a new datum may have this name.
func (d *draft) free(name string) bool {
	return identifier.MatchString(name) && !slices.Contains(reserved, name) && !d.declares(name)
}

func (d *draft) declares(name string) bool {
	return slices.ContainsFunc(d.data, func(datum flow.Datum) bool { return datum.Name == name })
}

// standIn returns a guard to replace one that cannot be translated: a datum
// that is false until the application says otherwise.
func (d *draft) standIn(place, guard, name string) string {
	if datum, ok := d.standIns[guard]; ok {
		return datum
	}
	stem := strings.Trim(notIdentifier.ReplaceAllString(name, "_"), "_")
	if !identifier.MatchString(stem) {
		stem = "guard" + stem
	}
	name = unused(stem, func(name string) bool { return !d.free(name) })
	if d.standIns == nil {
		d.standIns = map[string]string{}
	}
	d.standIns[guard] = name
	d.data = append(d.data, flow.Datum{Name: name, Type: "bool", Default: "false"})
	d.note(place, "the guard %s is now the datum %q, false until the application sets it or you write the guard in CEL.", guard, name)
	return name
}

// unused returns stem, with a number after it if it is taken.
func unused(stem string, taken func(string) bool) string {
	name := stem
	for n := 2; taken(name); n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	return name
}

// imported makes a flow of def, whose states and transitions are root's.
func (d *draft) imported(def flow.Definition, root flow.State) []Imported {
	def.Initial, def.InitialAlso, def.States = root.Initial, root.InitialAlso, root.States
	def.To, def.On, def.Always, def.After, def.Stay = root.To, root.On, root.Always, root.After, root.Stay
	def.Data = d.data
	return []Imported{{Flow: def, Notes: d.notes}}
}

// isActive returns the guard that holds while a state is active.
func isActive(id string) string { return strconv.Quote(id) + " in active" }

// split returns the first of some states and the others, as a definition holds them.
func split(ids []string) (first string, also []string) {
	if len(ids) == 0 {
		return "", nil
	}
	return ids[0], append(also, ids[1:]...)
}
