package netguard

import (
	"context"
	"errors"
	"net"
	"testing"
)

func TestAShunnedPortIsOnlyThisMachines(t *testing.T) {
	network := Network{Dial: func(context.Context, string, string) (net.Conn, error) { return nil, errors.ErrUnsupported }}.Shunning(7420)
	for address, shunned := range map[string]bool{
		"127.0.0.1:7420": true, "127.9.9.9:7420": true, "[::1]:7420": true, "0.0.0.0:7420": true, "[::ffff:127.0.0.1]:7420": true,
		"127.0.0.1:7421": false, "203.0.113.9:7420": false,
	} {
		if _, err := network.Dial(t.Context(), "tcp", address); errors.Is(err, ErrBlocked) != shunned {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
