package convert

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/turnout/turnout/flow"
	"github.com/turnout/turnout/internal/expr"
	"github.com/turnout/turnout/internal/lazy"
)

// maxNesting is far deeper than any chart that a person can read, and keeps recursion shallow.
const maxNesting = 200

const (
	// maxStates bounds the memory of an import, as a state takes some 6 KB on its way.
	maxStates = 50_000
	// maxElements is room for as many states in SCXML, with what they hold.
	maxElements = 10 * maxStates
)

var errTooManyStates = fmt.Errorf("this would make more than %d states; split the file", maxStates)

// A draft is what the import of a statechart gathers beside its states.
type draft struct {
	data     []flow.Datum
	types    map[string]expr.Type // of the data, by name
	notes    []string
	standIns map[string]string // the datum for each guard that could not be translated
}

func newDraft() draft { return draft{types: map[string]expr.Type{}, standIns: map[string]string{}} }

func (d *draft) note(place, format string, args ...any) {
	d.notes = append(d.notes, place+": "+fmt.Sprintf(format, args...))
}

var notIdentifier = lazy.Compile(`\W+`)

// free reports whether a new datum may have this name.
func (d *draft) free(name string) bool { return expr.IsName(name) && d.types[name] == "" }

func (d *draft) addData(data ...flow.Datum) {
	for _, datum := range data {
		d.data, d.types[datum.Name] = append(d.data, datum), expr.Type(datum.Type)
	}
}

// standIn returns a guard to replace one that cannot be translated: a datum
// that is false until the application says otherwise.
func (d *draft) standIn(place, guard, name string) string {
	if datum, ok := d.standIns[guard]; ok {
		return datum
	}
	stem := strings.Trim(notIdentifier.ReplaceAllString(name, "_"), "_")
	if !expr.IsIdentifier(stem) {
		stem = "guard" + stem
	}
	name = unused(stem, func(name string) bool { return !d.free(name) })
	d.standIns[guard] = name
	d.addData(flow.Datum{Name: name, Type: "bool", Default: "false"})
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
func isActive(id string) string { return strconv.Quote(id) + " in " + expr.Active }

// split returns the first of some states and the others, as a definition holds them.
func split(ids []string) (first string, also []string) {
	if len(ids) == 0 {
		return "", nil
	}
	return ids[0], append(also, ids[1:]...)
}
