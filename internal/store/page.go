package store

import (
	"fmt"
	"strings"
)

// The length of a page, unless one is asked for, and at most.
const (
	defaultPageSize = 50
	maxPageSize     = 500
)

// Paging asks for part of a list, newest first. The zero value is the first page.
type Paging struct {
	Limit int
	// Cursor is the Next of the page before.
	Cursor string
}

// A Page is part of a list.
type Page[T any] struct {
	Items []T `json:"items"`
	// Next is the cursor of the next page, if there is one.
	Next string `json:"next,omitempty"`
}

func (p Paging) size() int {
	if p.Limit <= 0 {
		return defaultPageSize
	}
	return min(p.Limit, maxPageSize)
}

// limit ends a query. It asks for a row too many, which shows that there are more.
func (p Paging) limit() string { return fmt.Sprint(" LIMIT ", p.size()+1) }

// pageOf makes a page of the rows that a query ending in p.limit() found.
func pageOf[T any](p Paging, items []T, cursor func(T) string) Page[T] {
	if size := p.size(); len(items) > size {
		return Page[T]{Items: items[:size], Next: cursor(items[size-1])}
	}
	return Page[T]{Items: items}
}

// A filter builds a WHERE clause of only the conditions that apply, so that the
// database can pick the index that fits them.
type filter struct {
	conditions []string
	args       []any
}

// and adds a condition, in which each "?" stands for the next of args.
func (f *filter) and(condition string, args ...any) {
	for _, arg := range args {
		f.args = append(f.args, arg)
		condition = strings.Replace(condition, "?", fmt.Sprint("$", len(f.args)), 1)
	}
	f.conditions = append(f.conditions, condition)
}

// andIfSet adds a condition unless its value is empty.
func (f *filter) andIfSet(condition, value string) {
	if value != "" {
		f.and(condition, value)
	}
}

func (f *filter) where() string {
	if len(f.conditions) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(f.conditions, " AND ")
}
