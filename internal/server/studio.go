package server

import (
	"io/fs"
	"net/http"
	"strings"

	"github.com/turnout/turnout/web"
)

// studio serves the studio's files, and answers whatever no route does. Its scripts
// and styles hold no data and need no token, so that the page can ask for one.
func (s *Server) studio() http.HandlerFunc {
	files := web.Studio()
	index, _ := fs.ReadFile(files, "index.html") // built in
	return func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		info, err := fs.Stat(files, name)
		switch reading := r.Method == http.MethodGet || r.Method == http.MethodHead; {
		case reading && name == "" && s.signIn(w, r, r.URL.Query().Get("token")):
			http.Redirect(w, r, "/", http.StatusSeeOther) // so that the token stays out of the history
		case reading && (name == "" || name == "index.html"):
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			if s.accessOf(r) < operating {
				w.WriteHeader(http.StatusUnauthorized)
			}
			_, _ = w.Write(index)
		case reading && err == nil && !info.IsDir():
			http.ServeFileFS(w, r, files, name)
		case s.admit(w, r, conversing):
			refuse(w, http.StatusNotFound, "there is no such route; /openapi.json lists them")
		}
	}
}
