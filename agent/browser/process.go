package browser

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/chromedp/chromedp"
)

const (
	// lastWordsLength holds the few lines in which a browser says why it will not start.
	lastWordsLength = 1000
	// outputLimit is how long the browser's helpers may hold its output open after it has gone.
	outputLimit = time.Second
)

// A process is a browser that we started. It is spoken to over a pipe, so no
// other program can drive it, and it quits when our end closes.
type process struct {
	cmd       *exec.Cmd
	transport chromedp.Transport
	exited    chan struct{}
	stderr    tail
}

func startProcess(ctx context.Context, path string, args []string) (*process, error) {
	theirIn, ourOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirIn.Close()
	ourIn, theirOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, ourOut.Close())
	}
	defer theirOut.Close()
	p := &process{
		cmd:       exec.CommandContext(context.WithoutCancel(ctx), path, args...),
		transport: chromedp.NewPipeConn(ourIn, ourOut),
		exited:    make(chan struct{}),
	}
	p.cmd.Stderr, p.cmd.WaitDelay = &p.stderr, outputLimit
	tether(p.cmd, theirIn, theirOut)

	started := make(chan error)
	go func() {
		// Linux kills the browser when the thread that started it ends, so this one must last.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(p.exited)
		err := p.cmd.Start()
		if started <- err; err == nil {
			_ = p.cmd.Wait() // it is usually killed
		}
	}()
	if err := <-started; err != nil {
		p.transport.Close()
		return nil, err
	}
	return p, nil
}

// await reports whether the browser exits within limit.
func (p *process) await(limit time.Duration) bool {
	select {
	case <-p.exited:
		return true
	case <-time.After(limit):
		return false
	}
}

// kill ends the browser and its helpers at once.
func (p *process) kill() error {
	select {
	case <-p.exited: // and its ID may be another's by now
	default:
		killAll(p.cmd.Process)
		<-p.exited
	}
	p.transport.Close()
	return nil
}

// lastWords returns what a browser that failed to start had to say, to end an error with.
func (p *process) lastWords() string {
	if !p.await(2*outputLimit) || len(p.stderr) == 0 {
		return ""
	}
	return "; it said:\n" + string(bytes.TrimSpace(p.stderr))
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(data []byte) (int, error) {
	all := append(*t, data...) //nolint:gocritic // it is assigned back below
	*t = all[max(0, len(all)-lastWordsLength):]
	return len(data), nil
}
