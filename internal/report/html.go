package report

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
	"sync"
)

var (
	//go:embed page.html
	pageText string
	//go:embed page.css
	pageStyle string
)

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"style":     func() template.CSS { return template.CSS(pageStyle) },
		"hasPrefix": strings.HasPrefix,
		"base64":    base64.StdEncoding.EncodeToString,
	}).Parse(pageText))
})

// HTML returns the run as a page that needs no other file, and runs no script.
func (r Run) HTML() ([]byte, error) {
	var b bytes.Buffer
	err := page().Execute(&b, r)
	return b.Bytes(), err
}
