// Command turnout runs and tests conversation flows. See `turnout help`.
package main

import (
	"os"

	"github.com/turnout/turnout/internal/cli"
)

func main() { os.Exit(cli.Main()) }
