// Package realsites holds the tests that run the agent, with Chromium and the
// embedded model, on sites that were not written for it: Python's documentation
// and Gitea, both served on loopback. Each test skips where its site is missing.
package realsites
