package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"time"
)

// A kind is what a click leads to.
type kind int

const (
	launch kind = iota // not a click, but all that comes before the first
	inPage
	smallPage
	largePage
	kinds
)

const (
	stepsOfAKind = 6
	smallLinks   = 10
	largeLinks   = 2000

	// Click number n is on the one control that is named "Onward n".
	onward = "Onward"
	task   = "Keep clicking " + onward + " until the journey is over"
)

// route is what each click leads to. The last is not timed, as no click follows it.
var route = slices.Concat(
	slices.Repeat([]kind{inPage}, stepsOfAKind),
	slices.Repeat([]kind{smallPage}, stepsOfAKind),
	slices.Repeat([]kind{largePage}, stepsOfAKind),
	[]kind{smallPage},
)

// A site serves the pages and the model for one journey.
type site struct {
	*httptest.Server

	mu       sync.Mutex
	clicks   map[int]time.Time
	requests []request
}

func newSite() *site {
	s := &site{clicks: map[int]time.Time{}}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, firstPage, onward, stepsOfAKind) })
	mux.HandleFunc("POST /clicked/{n}", func(_ http.ResponseWriter, r *http.Request) { s.clicked(r) })
	mux.HandleFunc("GET /after/{n}", func(w http.ResponseWriter, r *http.Request) { writePage(w, s.clicked(r)) })
	mux.HandleFunc("POST /v1/systemone", s.decide)
	s.Server = httptest.NewServer(mux)
	return s
}

func (s *site) clicked(r *http.Request) int {
	n, _ := strconv.Atoi(r.PathValue("n")) // only our own pages ask
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, again := s.clicks[n]; !again {
		s.clicks[n] = time.Now()
	}
	return n
}

// firstPage replaces its button at each click, and at last with a link.
const firstPage = `<!doctype html><title>Start</title><link rel=icon href="data:,"><h1>Start</h1><main></main>
<script>
function show(n) {
	const control = n < %[2]d
		? '<button type=button onclick="navigator.sendBeacon(\'/clicked/' + n + '\'); show(' + (n + 1) + ')">%[1]s ' + n + '</button>'
		: '<a href="/after/' + n + '">%[1]s ' + n + '</a>';
	document.querySelector("main").innerHTML = '<p>Panel ' + n + '</p>'.padEnd(20 + n, '.') + control;
}
show(0);
</script>`

// writePage writes what click n leads to. The way on comes first, since
// jev-browser offers only a page's first 240 controls.
func writePage(w io.Writer, n int) {
	fmt.Fprintf(w, `<!doctype html><title>Page %[1]d</title><link rel=icon href="data:,"><h1>Page %[1]d</h1>`, n)
	if n+1 >= len(route) {
		fmt.Fprint(w, "<p>The journey is over.")
		return
	}
	fmt.Fprintf(w, `<p><a href="/after/%[2]d">%[1]s %[2]d</a><ul>`, onward, n+1)
	for i := range map[kind]int{smallPage: smallLinks, largePage: largeLinks}[route[n]] - 1 {
		fmt.Fprintf(w, `<li><a href="/articles/%[1]d-%[2]d">Article %[2]d of volume %[1]d</a>`, n, i)
	}
}
