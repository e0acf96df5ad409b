package gymnasium_test

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/turnout/turnout/internal/app"
	"github.com/turnout/turnout/internal/fakehost"
	"github.com/turnout/turnout/internal/server"
	"github.com/turnout/turnout/provider"
)

// python has Gymnasium, once `make test` has run.
const python = "../../bench/.venv/bin/python"

func serve(t *testing.T, host *fakehost.Host) (address string) {
	service, err := app.OpenService(t.Context(), app.ServiceSpec{Dir: t.TempDir(), Provider: provider.Config{Provider: "jev", Getenv: host.Getenv}})
	if err != nil {
		t.Fatal(err)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := errors.Join(server.New(service, server.Options{Token: "secret"}).Serve(t.Context(), listener), service.Close()); err != nil {
			t.Error(err)
		}
	})
	t.Cleanup(serving.Wait)
	return listener.Addr().String()
}

func TestTheWalkerArrivesThoughTheModelWouldJumpAndOnceFails(t *testing.T) {
	host := fakehost.New(t)
	host.Answer(func(q fakehost.Question) []float64 {
		liked := max(slices.Index(q.Criteria, "leads nearer the goal"), 0)
		if jump := slices.Index(q.Criteria, "falls off the cliff"); jump >= 0 {
			liked = jump
		}
		return q.Pick(q.Outcomes[liked], 0.9)
	})
	host.Fail(fakehost.Fault{Status: 429})

	walk := exec.CommandContext(t.Context(), python, "cliff.py", serve(t, host))
	walk.Env = append(os.Environ(), "TURNOUT_TOKEN=secret")
	out, err := walk.CombinedOutput()
	if err != nil {
		t.Fatalf("%v (`make test` installs Gymnasium)\n%s", err, out)
	}
	want := "up    by shield\nright by takeover\n" + strings.Repeat("right by model\n", 10) + "down  by model\n" +
		"arrived with a return of -13\nthe fallback was used: jev: HTTP 429"
	if !strings.HasPrefix(string(out), want) {
		t.Errorf("the walk went\n%s", out)
	}
}
