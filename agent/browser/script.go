package browser

import _ "embed"

// worldName names the isolated world, where a page can neither see nor change our scripts.
const worldName = "turnout"

//go:embed js/basic.js
var isolatedScript string
