package browser_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/browsertest"
)

func TestFramesOfAnyOrigin(t *testing.T) {
	inner := browsertest.Serve(t, map[string]string{"/": `<div style="height:600px"></div><label>Card <input id=card></label><button onclick="say('paid ' + card.value)">Pay</button>` + said})
	middle := strings.Replace(browsertest.Serve(t, map[string]string{"/": `<iframe style="margin:40px;border:9px solid" src="` + inner + `"></iframe>`}), "127.0.0.1", "localhost", 1)
	d := drive(t, `<iframe srcdoc="<button onclick='this.append(1)'>Near</button>"></iframe><iframe hidden srcdoc="<button>Unseen</button>"></iframe>
		<div style="height:1500px"></div><iframe width=500 height=300 src="`+middle+`"></iframe>`)
	if card := d.find(agent.Type, "Card"); card.Origin != inner || !card.Is(agent.Offscreen) {
		t.Errorf("got %#v", card)
	}
	d.do(agent.Type, "Card", "4242")
	d.do(agent.Click, "Pay")
	d.shows("paid 4242;")
	d.do(agent.Click, "Near")
	d.lacks("Unseen")
}

func TestWaitsForAFrameThatIsLoading(t *testing.T) {
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(300 * time.Millisecond)
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, map[string]string{"/": `<iframe src="/inner"></iframe>`, "/inner": "<button>Pay</button>"}[r.URL.Path])
	}))
	t.Cleanup(slow.Close)
	// A frame that no action started is not among an action's errands.
	d := drive(t, `<p>Basket</p><script>addEventListener("turnout:ask", ({detail}) => detail === "listeners" && !frames.length &&
		document.body.insertAdjacentHTML("beforeend", '<iframe src="`+strings.Replace(slow.URL, "127.0.0.1", "localhost", 1)+`"></iframe>'))</script>`)
	d.find(agent.Click, "Pay")
}

func TestShadowRoots(t *testing.T) {
	for _, mode := range []string{"open", "closed"} {
		t.Run(mode, func(t *testing.T) {
			d := drive(t, said+`<div id=host><b>Chat</b></div><script>
				const root = host.attachShadow({mode: "`+mode+`"});
				root.innerHTML = "<p>We are online</p><input aria-label=Message><div><slot></slot></div>";
				root.lastChild.addEventListener("click", () => say(root.querySelector("input").value))</script>`)
			d.shows("We are online")
			d.do(agent.Type, "Message", "hello")
			d.do(agent.Click, "Chat")
			d.shows("hello;")
		})
	}
}

func TestScriptOnlyClickables(t *testing.T) {
	d := drive(t, said+`<div id=a>Listener</div><div id=b>Down</div><span id=c>Property</span><div id=e>Prop</div><p>Prose</p>
		<ul id=list><li>Apple<li>Pear</ul><i class="fa fa-trash" style="display:block;width:20px;height:20px" onclick="say('trash')"></i>
		<svg id=art width=200 height=80><circle cx=30 cy=30 r=20 fill=blue /><rect x=90 width=30 height=30 fill=red /></svg><script>
		a.addEventListener("click", () => say("a")); b.addEventListener("pointerdown", () => say("b")); c.onclick = () => say("c");
		e.__reactProps$x = {onMouseDown() {}}; document.addEventListener("mousedown", (event) => event.target === e && say("e"));
		list.addEventListener("click", (event) => say(event.target.innerText)); art.addEventListener("click", (event) => say(event.target.localName))</script>`)
	for _, name := range []string{"Listener", "Down", "Property", "“Prop”", "Pear", "trash", "blue circle"} {
		d.do(agent.Click, name)
	}
	d.shows("a;b;c;e;Pear;trash;circle;")
	if slices.ContainsFunc(d.view().Controls, func(c agent.Control) bool { return c.Name == "Prose" }) {
		t.Error("plain text is offered")
	}
}

func TestOnlyWhatAPersonCouldSee(t *testing.T) {
	d := drive(t, `<h1>Shop</h1><p>Some <b>bold</b> text</p><table><tr><th>Item<th>Price<tr><td>Tea<td><div>3</div></table>
		<button hidden>Unseen</button><a href=x style="visibility:hidden">Unseen</a><p style="opacity:0">Unseen</p>
		<div style="height:0;overflow:hidden"><button>Unseen</button></div><a href=x style="position:absolute;left:-9999px">Unseen</a>
		<details><summary>More</summary><button>Unseen</button></details><button disabled>Off</button>`)
	d.lacks("Unseen")
	view := d.view()
	if want := "Shop\nSome bold text\nItem | Price\nTea | 3\nMore\nOff"; view.Text != want {
		t.Errorf("got %q", view.Text)
	}
	if off := view.Controls[len(view.Controls)-2]; len(off.Verbs) != 0 || !off.Is(agent.Disabled) || off.Section != "Shop" {
		t.Errorf("got %#v", off)
	}
}

func TestNamesAndContexts(t *testing.T) {
	d := drive(t, `<table><tr><td>Order 7<td><button>Delete</button><tr><td>Order 8<td><button>Delete</button></table>
		<div><h3>Tea</h3><p><button>Add</button></div><div><h3>Milk</h3><p><button>Add</button></div>
		<div><span>City</span><div><input></div></div><p><input type=checkbox> Gift wrap</p>`)
	d.find(agent.Click, "“Delete” in “Order 8”")
	d.find(agent.Click, "“Add” in “Milk”")
	d.find(agent.Type, "“City”")
	d.find(agent.Tick, "“Gift wrap”")
}

func TestWhatTheGateNeeds(t *testing.T) {
	d := drive(t, `<form method=post action=/close><input name=action aria-label=Reason><button class="btn btn-danger">Close account</button></form>`)
	field, button := d.find(agent.Type, "Reason"), d.find(agent.Click, "Close account")
	if field.Submit != "Close account" || !strings.HasSuffix(field.URL, "/close") || field.Form == "" || field.Form != button.Form {
		t.Errorf("got %#v", field)
	}
	if !button.Is(agent.Submits) || !button.Is(agent.Posts) || !button.Is(agent.Danger) || button.URL != field.URL {
		t.Errorf("got %#v", button)
	}
}

func TestModalsHideWhatTheyBlock(t *testing.T) {
	const ask, veil = `We use cookies <button onclick="wall.remove()">Decline</button>`, `position:fixed;inset:0;background:#0008`
	for name, modal := range map[string]string{
		"native":  `<dialog id=wall>` + ask + `</dialog><script>wall.showModal()</script>`,
		"nested":  `<div id=wall style="` + veil + `"><div style="margin:200px">` + ask + `</div></div>`,
		"sibling": `<div id=wall><div style="` + veil + `"></div><div style="position:fixed;bottom:0">` + ask + `</div></div>`,
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, `<a href=/next>Onward</a>`+modal)
			if view := d.view(); !strings.Contains(view.Dialog, "We use cookies") || len(view.Controls) != 2 || !view.Controls[0].Is(agent.InDialog) {
				t.Errorf("got %+v", view)
			}
			d.do(agent.Click, "Decline")
			d.do(agent.Click, "Onward")
		})
	}
}

func TestErrors(t *testing.T) {
	d := drive(t, `<div role=alert class=alert-success>Saved</div><p>An error is raised if it fails.</p><p class=error hidden>Unseen</p>
		<form><label>Name <input required></label><button onclick="bad.hidden = false">Save</button></form><div id=bad hidden class="flash-error">That name is taken</div>`)
	if got := d.view().Errors; len(got) != 0 {
		t.Errorf("before any attempt: %q", got)
	}
	d.do(agent.Click, "Save")
	if got := d.view().Errors; len(got) != 2 || got[0] != "That name is taken" || !strings.HasPrefix(got[1], "Name: ") {
		t.Errorf("got %q", got)
	}
	d.do(agent.Go, "", "/missing")
	if diff := cmp.Diff([]string{"HTTP 404 Not Found"}, d.view().Errors); diff != "" {
		t.Error(diff)
	}
}

func TestSignsOfLoading(t *testing.T) {
	for page, want := range map[string]string{
		`<table><tr><td>Loading orders...</table>`:  "Loading orders...",
		`<div role=progressbar style="height:9px">`: "a busy indicator",
		`<h2>Loading</h2><p>Loading dock</p><p hidden>Loading…</p><progress value=1></progress><p style="margin-top:200vh">Loading more…</p>`: "",
	} {
		if got := drive(t, `<button>Go</button>`+page).view().Loading; got != want {
			t.Errorf("%s: got %q, want %q", page, got, want)
		}
	}
}

func TestLateRendering(t *testing.T) {
	drive(t, `<div id=app>Loading…</div><script>setTimeout(() => app.innerHTML = "<button>Start</button>", 700)</script>`).find(agent.Click, "Start")
}

func TestPasswordsStayHidden(t *testing.T) {
	d := drive(t, `<input type=password aria-label=Old value=hunter2old><input id=fresh type=password aria-label=New>
		<button onclick="fresh.type = 'text'; say(fresh.value); alert(fresh.value)">Show</button>`+said)
	typed, shown := d.do(agent.Type, "New", "hunter2new"), d.do(agent.Click, "Show")
	all, err := json.Marshal([]any{typed, shown, d.view()})
	if err != nil || strings.Contains(string(all), "hunter2") || d.find(agent.Type, "New").Value != "filled" || !typed.Verified {
		t.Errorf("got %s, %v", all, err)
	}
}

func TestEveryLinkOfAHugePage(t *testing.T) {
	const links = 17_000
	var html strings.Builder
	for i := range links {
		fmt.Fprintf(&html, `<li><a href="/next?%d">Entry %d</a>`, i, i)
	}
	d := drive(t, "<ul>"+html.String())
	d.do(agent.Click, fmt.Sprint("Entry ", links-1))
	d.shows("The next page")
}

func TestAFieldThatSaysFilledIsNoPassword(t *testing.T) {
	drive(t, `<p>The order was filled</p><input aria-label=Status value=filled>`).shows("The order was filled")
}
