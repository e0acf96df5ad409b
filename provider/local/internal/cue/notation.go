package cue

import "strings"

// Pattern turns lists of phrases into one group of a regular expression. The
// marks | ? + ^ and $ mean the same in both. A caller that must mind
// punctuation, and so cannot read plain text, builds on it.
func Pattern(lists ...string) string {
	var out strings.Builder
	var leading []bool // for each open bracket, whether no word comes before it
	for rest := strings.Join(lists, ", "); rest != ""; {
		take := func(mark string) (ok bool) {
			rest, ok = strings.CutPrefix(rest, mark)
			return ok
		}
		switch {
		case take(", "):
			out.WriteString(`|`)
		case take("("):
			out.WriteString(`(?:`)
		case take("_"):
			out.WriteString(`\w+`)
		case take("*"):
			out.WriteString(`\w*`)
		case take("{"):
			var name string
			name, rest, _ = strings.Cut(rest, "}")
			out.WriteString(class(name))

		// Words that are left out take a space with them: the one before or,
		// at the start of a phrase, the one after.
		case take(" ["):
			out.WriteString(`(?: (?:`)
			leading = append(leading, false)
		case take("["):
			out.WriteString(`(?:(?:`)
			leading = append(leading, true)
		case take("]"):
			times, last := `?`, len(leading)-1
			if take("...") {
				times = `*`
			}
			out.WriteString(`)`)
			if leading[last] && take(" ") {
				out.WriteString(` `)
			}
			out.WriteString(`)` + times)
			leading = leading[:last]

		default:
			out.WriteByte(rest[0])
			rest = rest[1:]
		}
	}
	return `(?:` + out.String() + `)`
}

// class returns the regular expression for a name in braces.
func class(name string) string {
	if pattern, ok := wildcards[name]; ok {
		return `(?:` + pattern + `)`
	}
	if phrases, ok := classes[name]; ok {
		return Pattern(phrases)
	}
	panic("cue: there is no class named " + name)
}
