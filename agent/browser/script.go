package browser

import (
	"embed"
	"strings"
	"sync"
)

// worldName names the isolated world, where a page can neither see nor change our scripts.
const worldName = "turnout"

//go:embed js/*.js
var scripts embed.FS

var (
	// hookScript runs in the page's own world.
	hookScript = bundle("hooks")
	// isolatedScript defines the global turnout, whose functions api.js lists.
	isolatedScript = bundle("tree", "bridge", "box", "role", "name", "looks", "hover", "walk", "layer", "errors", "context", "form",
		"observe", "aim", "change", "watch", "field", "table", "api")
)

// bundle joins scripts, which share one scope and leak nothing from it, on first use.
func bundle(names ...string) func() string {
	return sync.OnceValue(func() string {
		var source strings.Builder
		for _, name := range names {
			text, err := scripts.ReadFile("js/" + name + ".js")
			if err != nil {
				panic(err) // the names are fixed when the program is built
			}
			source.Write(text)
		}
		return "(() => {'use strict';\n" + source.String() + "})()"
	})
}
