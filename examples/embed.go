// Package examples holds the example flows, which the studio offers as templates.
package examples

import "embed"

// Files holds each flow and, beside it, its cases.
//
//go:embed *.yaml *.csv
var Files embed.FS
