package server_test

import (
	"bufio"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow/suite"
	"github.com/turnout/turnout/internal/server"
	"github.com/turnout/turnout/internal/workspace"
)

const doorFlow = `# A door.
states:
  shut:
    to: [open] # the only way
  open:
    when: The visitor knocks.
    final: true
`

func TestAFlowIsCreatedEditedAndDeleted(t *testing.T) {
	s := start(t, setup{})
	var templates struct{ Items []workspace.Template }
	s.call("GET", "/api/templates", nil).is(200).into(&templates)
	if len(templates.Items) < 3 {
		t.Fatalf("the templates are %+v", templates.Items)
	}

	var made, saved workspace.FlowFile
	s.call("POST", "/api/flows", `{"name": "shop", "template": "support", "title": "Shoes"}`).is(201).into(&made)
	s.call("POST", "/api/flows", `{"name": "shop"}`).is(409)
	var flows struct{ Items []workspace.FlowSummary }
	s.call("GET", "/api/flows", nil).is(200).into(&flows)
	if len(flows.Items) != 1 || flows.Items[0].Title != "Shoes" || flows.Items[0].Cases == 0 {
		t.Fatalf("the flows are %+v", flows.Items)
	}

	made.Definition.Threshold = new(0.85)
	edit := workspace.Edit{Revision: made.Revision, Definition: made.Definition}
	s.call("PUT", "/api/flows/shop", edit).is(200).into(&saved)
	if want := strings.Replace(made.Text, "threshold: 0.7", "threshold: 0.85", 1); saved.Text != want {
		t.Errorf("the file is now\n%s", saved.Text)
	}
	s.call("PUT", "/api/flows/shop", edit).is(409)
	s.call("PUT", "/api/flows/shop", workspace.Edit{Revision: saved.Revision, Text: new("states: [")}).is(400)
	s.call("POST", "/api/flows/shop/examples", `{"state": "nowhere", "text": "Hello"}`).is(400)
	s.call("POST", "/api/flows/shop/examples", `{"state": "", "text": "Nice weather"}`).is(200).into(&saved)
	if got := saved.Definition.Stay.Examples; len(got) != 1 {
		t.Errorf("the examples of staying are %q", got)
	}

	s.call("DELETE", "/api/flows/shop?revision="+made.Revision, nil).is(409)
	s.call("DELETE", "/api/flows/shop?revision="+saved.Revision, nil).is(204)
	s.call("GET", "/api/flows/shop", nil).is(404)
	if left, _ := filepath.Glob(filepath.Join(s.Dir, "shop*")); len(left) > 0 {
		t.Errorf("%q are left", left)
	}
}

func TestADraftIsCheckedAgainstTheCases(t *testing.T) {
	s := start(t, setup{Files: map[string]string{"door.yaml": doorFlow, "door.test.csv": "text,label\nknock,open\n"}})
	var checkup workspace.Checkup
	s.call("POST", "/api/flows/door/check", `{"definition": {"version": 1, "states": [{"id": "shut", "final": true}]}}`).is(200).into(&checkup)
	if d := checkup.Diagnostics; len(d) != 1 || d[0].Code != "missing-state" || d[0].State != "open" {
		t.Errorf("the diagnostics are %+v", d)
	}
	s.call("POST", "/api/flows/door/check", `{"definition": {"version": 1, "states": [{"id": "shut", "to": [{"target": "opne"}]}]}}`).is(200).into(&checkup)
	if checkup.Error == nil || checkup.Error.State != "shut" {
		t.Errorf("the error is %+v", checkup.Error)
	}
}

func TestCasesAreAddedImportedAndSaved(t *testing.T) {
	s := start(t, setup{Files: map[string]string{"door.yaml": doorFlow}})
	if got := s.call("GET", "/api/flows/door/cases", nil).is(200).Body; !strings.Contains(got, `"cases":[]`) {
		t.Errorf("with no file, got %s", got)
	}
	s.call("POST", "/api/flows/door/cases", `{"case": {"turns": [{"say": "knock", "state": ["ajar"]}]}}`).is(400)
	s.call("POST", "/api/flows/door/cases", `{"case": {"turns": [{"say": "knock", "state": ["open"]}]}}`).is(200)
	var file workspace.CasesFile
	s.call("POST", "/api/flows/door/cases/import", workspace.Upload{Filename: "more.csv", Content: []byte("text,label\nknock,\n")}).is(200).into(&file)
	if len(file.Cases) != 2 || file.Cases[1].Name != "knock (2)" {
		t.Fatalf("the cases are %+v", file.Cases)
	}
	edit := struct {
		Revision string       `json:"revision"`
		Cases    []suite.Case `json:"cases"`
	}{file.Revision, file.Cases[:1]}
	s.call("PUT", "/api/flows/door/cases", edit).is(200)
	s.call("PUT", "/api/flows/door/cases", edit).is(409)
}

func TestAnImportNeverOverwrites(t *testing.T) {
	s := start(t, setup{Files: map[string]string{"door.yaml": doorFlow}})
	const table = `"filename": "door.csv", "content_base64": "dGV4dCxsYWJlbApoaSxncmVldAo="`
	s.call("POST", "/api/imports", `{"name": "door", `+table+`}`).is(409)
	s.call("POST", "/api/imports", `{"filename": "door.csv", "content_base64": "?"}`).is(400)
	var imports struct{ Items []workspace.Import }
	s.call("POST", "/api/imports", `{`+table+`}`).is(201).into(&imports)
	if got := imports.Items[0]; got.Name != "door-2" || got.Examples != 1 {
		t.Errorf("imported %+v", got)
	}
	if got := s.call("GET", "/api/flows/door/download", nil).is(200).Body; got != doorFlow {
		t.Errorf("the first flow is now\n%s", got)
	}
}

func TestADownloadIsAnAttachmentWithNoFormula(t *testing.T) {
	const name = "tür; x=1"
	s := start(t, setup{Files: map[string]string{name + ".yaml": doorFlow, name + ".test.csv": "text,label\n=1+1,open\n"}})
	got := s.call("GET", "/api/flows/"+url.PathEscape(name)+"/download?cases=1", nil).is(200)
	kind, params, err := mime.ParseMediaType(got.Header.Get("Content-Disposition"))
	if err != nil || kind != "attachment" || params["filename"] != name+".test.csv" {
		t.Errorf("got %s %v, %v", kind, params, err)
	}
	if got.Body != "text,label\n\" =1+1\",open\n" {
		t.Errorf("the table is %q", got.Body)
	}
}

func TestReadOnlyFlowsCannotBeChanged(t *testing.T) {
	s := start(t, setup{Files: map[string]string{"door.yaml": doorFlow}, Options: server.Options{ReadOnly: true}})
	s.call("GET", "/api/flows/door", nil).is(200)
	for _, route := range []string{"POST flows", "POST imports", "PUT flows/door", "DELETE flows/door", "POST flows/door/examples", "PUT flows/door/cases", "POST flows/door/cases", "POST flows/door/cases/import"} {
		method, path, _ := strings.Cut(route, " ")
		s.call(method, "/api/"+path, "{}").is(403)
	}
}

func TestAnEditorsChangeIsOnTheStream(t *testing.T) {
	s := start(t, setup{Files: map[string]string{"door.yaml": doorFlow}})
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/api/stream", nil)
	req.Header.Set("Authorization", "Bearer "+token)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	if err := os.WriteFile(filepath.Join(s.Dir, "door.yaml"), []byte(doorFlow+"# Edited.\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	var file workspace.FlowFile
	s.call("GET", "/api/flows/door", nil).is(200).into(&file)
	for lines := bufio.NewScanner(resp.Body); lines.Scan(); {
		if strings.Contains(lines.Text(), file.Revision) {
			return
		}
	}
	t.Error("the stream ended without the change")
}
