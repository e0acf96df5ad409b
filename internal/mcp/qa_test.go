package mcp_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/mcp"
)

const signInSuite = `
facts: {user: ada}
secrets: {password: {env: SHOP_PASSWORD, origin: "http://127.0.0.1:1"}}
cases:
  - {name: Orders are listed, steps: [sign in], expect: {text: B-77}}
  - {name: Refunds are listed, steps: [sign in], wait: 50ms, expect: {text: Refunds}}
`

func TestASuiteRunsWithTheServersSecrets(t *testing.T) {
	site, dir := newShop(t), t.TempDir()
	write(t, filepath.Join(dir, "a.qa.yaml"), signInSuite, 0o600)
	c := connect(t, mcp.Options{FlowDir: dir, Secrets: []agent.Secret{{Name: "password", Value: password, Origin: site.URL}}})
	c.says(`"success":false,"total":2,"passed":1,"failed":1.*"name":"Refunds are listed","line":6,"status":"failed"`,
		"qa_run", args{"suite": "a.qa.yaml", "base_url": site.URL})
	c.says(`"success":true.*"calls":0`, "qa_run", args{"suite": "a.qa.yaml", "base_url": site.URL, "name": "orders", "strict": true})
}

func TestASuiteReachesNoFurtherThanItsCaller(t *testing.T) {
	site, dir := newShop(t), t.TempDir()
	t.Setenv("SHOP_PASSWORD", password)
	c := connect(t, mcp.Options{FlowDir: dir})
	write(t, filepath.Join(dir, "note.txt"), "Paid in full", 0o600)
	for settings, refusal := range map[string]string{
		"secrets: {password: SHOP_PASSWORD}":  "--secret password=",
		"facts: {word: {env: SHOP_PASSWORD}}": "SHOP_PASSWORD",
		"irreversible: allow":                 "--irreversible allow",
		"setup: [POST /delete]":               "--irreversible allow",
		"files: note.txt":                     "--upload-dir",
	} {
		write(t, filepath.Join(dir, "a.qa.yaml"), settings+"\ncases: [{name: a, expect: {text: User}}]", 0o600)
		c.refuses(refusal, "qa_run", args{"suite": "a.qa.yaml", "base_url": site.URL})
	}
	if err := os.Symlink(t.TempDir(), filepath.Join(dir, "a.qa.recordings")); err != nil {
		t.Fatal(err)
	}
	c.refuses("is a link", "qa_run", args{"suite": "a.qa.yaml"})
	c.refuses("not a visible file", "qa_run", args{"suite": "../a.qa.yaml"})
	c.refuses("not YAML", "qa_run", args{"suite": "note.txt"})
	if n := site.deletions.Load(); n != 0 {
		t.Errorf("%d deletions", n)
	}
}
