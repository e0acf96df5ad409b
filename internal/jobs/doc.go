// Package jobs does long work in the background, as River jobs in the database
// that holds the history. Servers play runs from one queue ([Start]). Workers
// play tasks from another ([Work]), for submitters who wait for them ([Submit]).
package jobs
