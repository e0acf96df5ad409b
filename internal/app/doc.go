// Package app holds the use cases that every door to Turnout shares. A door
// parses its input, calls one function here, and presents the result.
package app
