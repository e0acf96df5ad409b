package netguard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"
)

// A world is a network in which every address is one server on loopback.
type world struct {
	server string

	mu      sync.Mutex
	names   map[string]string
	dialled []string
}

func newWorld(server string) *world {
	return &world{server: server, names: map[string]string{
		"shop.test": "203.0.113.7", "cdn.test": "203.0.113.8", "wiki.test": "10.0.0.5", "xn--bcher-kva.test": "10.0.0.6",
		"sly.test": "169.254.169.254", "both.test": "10.0.0.5 203.0.113.7",
	}}
}

func (w *world) network() Network {
	return Network{
		Lookup: func(_ context.Context, host string) (addrs []netip.Addr, err error) {
			w.mu.Lock()
			defer w.mu.Unlock()
			for addr := range strings.FieldsSeq(w.names[host]) {
				addrs = append(addrs, netip.MustParseAddr(addr))
			}
			if addrs == nil {
				err = errors.New("no such host")
			}
			return addrs, err
		},
		Dial: func(ctx context.Context, network, address string) (net.Conn, error) {
			w.mu.Lock()
			defer w.mu.Unlock()
			w.dialled = append(w.dialled, address)
			return new(net.Dialer).DialContext(ctx, network, w.server)
		},
	}
}

func started(t *testing.T, network Network, start string) *Guard {
	t.Helper()
	g := New(network)
	if err := errors.Join(g.Allow(start), g.Check(t.Context(), start)); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestWhereAPageMayLead(t *testing.T) {
	never := strings.Fields(`file:///etc/passwd chrome://settings view-source:http://shop.test ftp://shop.test
		http://169.254.169.254 http://0xa9fea9fe http://0251.0376.43518 http://[::ffff:169.254.169.254] http://[fe80::1]
		http://[fd00:ec2::254] http://[64:ff9b::a9fe:a9fe] http://100.100.100.200 http://sly.test http://metadata.google.internal.`)
	inside := strings.Fields(`http://localhost:81 http://a.localhost http://127.1 http://2130706433 http://0.0.0.0 http://[::1] http://[::]
		ws://192.168.1.1 https://172.16.0.1 http://[fc00::1] http://[2002:a00:1::] http://100.64.0.1 http://wiki.test
		http://shop.test@10.0.0.1 http://10.0.0.1\@shop.test http://１０.0.0.1`)
	outside := strings.Fields(`https://cdn.test/100% http://172.32.0.1 http://[2001:db8::1] http://both.test`)
	for start, blocked := range map[string][]string{"https://shop.test": slices.Concat(never, inside), "http://localhost:3000": never} {
		for _, address := range slices.Concat(never, inside, outside) {
			err := started(t, newWorld("").network(), start).Check(t.Context(), address)
			if want := slices.Contains(blocked, address); errors.Is(err, ErrBlocked) != want {
				t.Errorf("from %s to %s: %v, want blocked = %v", start, address, err, want)
			}
		}
	}
}

func TestTheUserMayNameAPrivateAddressInAnySpelling(t *testing.T) {
	for named, sent := range map[string]string{"http://127.1:080": "http://127.0.0.1", "https://BÜCHER.test": "https://xn--bcher-kva.test:443"} {
		g := New(newWorld("").network())
		if err := errors.Join(g.Allow(named), g.Check(t.Context(), sent)); err != nil {
			t.Errorf("%s: %v", named, err)
		}
	}
}

func TestEverySpellingOfAnAddressReadsTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, split := rapid.Uint32().Draw(t, "address"), rapid.IntRange(0, 3).Draw(t, "dots")
		base := rapid.SampledFrom([]string{"%d", "0x%x", "0%o"})
		var parts []string
		for i := range split {
			parts = append(parts, fmt.Sprintf(base.Draw(t, "base"), byte(n>>(24-8*i))))
		}
		host := strings.Join(append(parts, fmt.Sprintf(base.Draw(t, "base"), n<<(8*split)>>(8*split))), ".")
		if got, want := Host(&url.URL{Host: host}), net.IPv4(byte(n>>24), byte(n>>16), byte(n>>8), byte(n)).String(); got != want {
			t.Fatalf("%s is %s, want %s", host, got, want)
		}
	})
}

func TestOnlyAPrivateSiteRefersOnceAPublicOneIsLoaded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := started(t, newWorld("").network(), "http://localhost:3000")
		if err := g.Check(t.Context(), "https://cdn.test"); err != nil {
			t.Fatal(err)
		}
		g.Refer("https://cdn.test", "http://localhost:6379")
		if err := g.Check(t.Context(), "http://localhost:6379"); !errors.Is(err, ErrBlocked) {
			t.Errorf("referred by a public site: %v", err)
		}
		time.AfterFunc(referralWait/2, func() { g.Refer("http://localhost:3000/app", "http://localhost:8080/api") })
		if err := g.Check(t.Context(), "http://localhost:8080"); err != nil {
			t.Errorf("referred, late, by the user's site: %v", err)
		}
	})
}

func get(t *testing.T, g *Guard, site *httptest.Server, address string) (string, error) {
	t.Helper()
	proxy, err := g.Listen()
	if err != nil {
		t.Fatal(err)
	}
	defer proxy.Close()
	transport := site.Client().Transport.(*http.Transport).Clone()
	transport.Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(proxy.URL) }
	if site.TLS != nil {
		transport.TLSClientConfig.ServerName = "example.com" // what the test certificate is for
	}
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	response, err := transport.RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

var echo = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Host, r.RequestURI) })

func TestTheProxyDialsOnlyWhatItJudged(t *testing.T) {
	for scheme, site := range map[string]*httptest.Server{"http": httptest.NewServer(echo), "https": httptest.NewTLSServer(echo)} {
		defer site.Close()
		w, address := newWorld(site.Listener.Addr().String()), scheme+"://both.test/a?b=1;c=%"
		g := started(t, w.network(), address)
		if body, err := get(t, g, site, address); body != "both.test/a?b=1;c=%" {
			t.Errorf("%s: got %q, %v", address, body, err)
		}
		w.names["both.test"] = "10.0.0.5" // rebinding
		if _, err := get(t, g, site, address); err == nil || !errors.Is(g.Failure(address), ErrBlocked) {
			t.Errorf("%s, once private: %v, because %v", address, err, g.Failure(address))
		}
		if want := []string{"203.0.113.7:" + defaultPorts[scheme]}; !slices.Equal(w.dialled, want) {
			t.Errorf("dialled %v, want %v", w.dialled, want)
		}
	}
}

func TestTheUsersOwnProxyIsUsedForWhatIsAllowed(t *testing.T) {
	for scheme, site := range map[string]*httptest.Server{"http": httptest.NewServer(echo), "https": httptest.NewTLSServer(echo)} {
		defer site.Close()
		beyond := newWorld(site.Listener.Addr().String())
		beyond.names["far.test"] = "203.0.113.9" // which only the user's proxy knows
		theirs, err := started(t, beyond.network(), "http://wiki.test").Listen()
		if err != nil {
			t.Fatal(err)
		}
		defer theirs.Close()
		network := newWorld(strings.TrimPrefix(theirs.URL, "http://")).network()
		network.Proxy = func(*url.URL) (*url.URL, error) { return url.Parse(theirs.URL) }
		g := New(network)
		if _, err := get(t, g, site, scheme+"://wiki.test/"); err == nil {
			t.Errorf("%s: a private address was handed on", scheme)
		}
		if body, err := get(t, g, site, scheme+"://far.test/"); body != "far.test/" {
			t.Errorf("%s: got %q, %v", scheme, body, err)
		}
	}
}

func TestASilentAddressDoesNotHoldUpTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		want, _ := net.Pipe()
		network := Network{Dial: func(ctx context.Context, _, address string) (net.Conn, error) {
			if address == "127.0.0.1:80" {
				return want, nil
			}
			<-ctx.Done()
			return nil, ctx.Err()
		}}
		start := time.Now()
		got, err := network.race(t.Context(), []netip.Addr{netip.IPv6Loopback(), netip.MustParseAddr("127.0.0.1")}, "80")
		if got != want || time.Since(start) != headStart {
			t.Errorf("got %v, %v after %v", got, err, time.Since(start))
		}
	})
}
