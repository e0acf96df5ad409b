package server_test

import (
	"archive/zip"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"github.com/turnout/turnout/flow/convert"
)

func TestAFlowIsExportedAsFilesOrAnArchive(t *testing.T) {
	s := start(t, setup{Files: map[string]string{"desk.yaml": deskFlow, "desk.test.csv": "text,label\nrefund my money,refund\n"}})
	for _, to := range []string{"xstate", "mermaid", "typescript"} {
		path := "/api/flows/desk/export?to=" + to
		var exported convert.Exported
		listed := s.call("GET", path, nil).is(http.StatusOK)
		if listed.into(&exported); exported.Notes == nil || !strings.Contains(listed.Body, "parcel") {
			t.Errorf("%s: %.500s", to, listed.Body)
		}
		zipped := s.call("GET", path+"&zip=1", nil).is(http.StatusOK)
		archive, err := zip.NewReader(strings.NewReader(zipped.Body), int64(len(zipped.Body)))
		if err != nil || len(archive.File) != len(exported.Files) || zipped.Header.Get("Content-Disposition") != "attachment; filename=desk-"+to+".zip" {
			t.Fatalf("%s: %v, with %v", to, err, zipped.Header)
		}
		if text, err := fs.ReadFile(archive, exported.Files[0].Path); err != nil || string(text) != exported.Files[0].Text {
			t.Errorf("%s: %v: %.500s", to, err, text)
		}
	}
	s.call("GET", "/api/flows/desk/export?to=cobol", nil).is(http.StatusBadRequest)
	s.call("GET", "/api/flows/nothing/export?to=xstate", nil).is(http.StatusNotFound)
	s.call("GET", "/api/flows/desk/export?to=xstate", nil, "Authorization", "Bearer "+appToken).is(http.StatusForbidden)
}
