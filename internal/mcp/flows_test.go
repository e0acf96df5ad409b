package mcp_test

import (
	"path/filepath"
	"testing"

	"github.com/turnout/turnout/internal/mcp"
)

func TestAChatTakesDataAndEvents(t *testing.T) {
	dir, err := filepath.Abs("../../examples")
	if err != nil {
		t.Fatal(err)
	}
	c := connect(t, mcp.Options{FlowDir: dir})
	c.says(`(?s)action: find_order \{"id":"B-7"\}.*Shall I refund it`, "flow_chat", args{
		"flow": "orders.yaml", "state": "looking", "data": args{"number": "B-7", "vip": true},
		"messages": []string{"/wait 9s", `/event done.find_order {"order": {"total": 400}}`},
	})
}
