// Package examples holds the example flows, which the studio offers as templates,
// and the demo shop's suite.
package examples

import "embed"

// Files holds each flow and, beside it, its cases.
//
//go:embed clinic.* helpdesk.* orders.* support.*
var Files embed.FS

// ShopSuite is the browser suite for the shop that `turnout demo` serves.
//
//go:embed shop.qa.yaml
var ShopSuite []byte
