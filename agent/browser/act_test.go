package browser_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/turnout/turnout/agent"
)

func TestCoveredTargets(t *testing.T) {
	d := drive(t, `<header style="position:fixed;inset:0 0 auto;height:500px;background:white" onclick="say('header')">Sale</header>
		<button style="position:absolute;top:20px;z-index:-1">Buried</button><div style="height:2000px"></div><button onclick="say('saved')">Save</button><div style="height:2000px"></div>`+said)
	d.do(agent.Click, "Save")
	if effect := d.try(agent.Click, "Buried"); !strings.Contains(effect.Problem, "Sale") || effect.Changed {
		t.Errorf("got %+v", effect)
	}
	d.lacks("header;")
}

func TestACoverThatComesWithThePointer(t *testing.T) {
	d := drive(t, `<button onmouseover="trap.hidden = false">Save</button><button id=trap hidden style="position:absolute;inset:0;width:200px;height:90px" onclick="say('trap')">Buy</button>`+said)
	if effect := d.try(agent.Click, "Save"); effect.Problem == "" {
		t.Errorf("got %+v", effect)
	}
	d.lacks("trap;")
}

func TestStaleTargets(t *testing.T) {
	d := drive(t, `<ul id=list><li><span id=row>Order 7</span> <button onclick="say(row.innerText)">Delete</button></ul>
		<button onclick="list.insertAdjacentHTML('afterbegin', '<li>Order 6 <button>Delete</button>')">Insert</button><button onclick="row.innerText = 'Order 8'">Recycle</button>`+said)
	remove := agent.Action{Verb: agent.Click, Target: d.find(agent.Click, "Order 7")}
	d.do(agent.Click, "Insert")
	d.act(remove)
	d.do(agent.Click, "Recycle")
	if _, err := d.page.Act(t.Context(), remove); !errors.Is(err, agent.ErrStale) {
		t.Errorf("got %v", err)
	}
	d.shows("Order 7;")
	d.lacks("Order 8;")
}

func TestChangedIsHonest(t *testing.T) {
	d := drive(t, `<p id=clock></p><script>setInterval(() => clock.innerText = Math.random(), 5)</script>
		<button onfocus="this.className = 'focused'" onmouseover="this.style.color = 'red'">Dead</button><button onclick="setTimeout(say, 300, 'late')">Slow</button>`+said)
	if effect := d.try(agent.Click, "Dead"); effect.Changed {
		t.Errorf("got %+v", effect)
	}
	d.do(agent.Click, "Slow")
	d.shows("late;")
}

func TestDropdowns(t *testing.T) {
	d := drive(t, `<select aria-label=Size><option>Small<option>Large</select><div id=box role=combobox aria-label=Color tabindex=0>Choose</div><div id=menu></div><script>
		box.onclick = () => setTimeout(() => menu.innerHTML = "<div role=option>Red</div><div role=option>Green</div>", 150);
		menu.onclick = (event) => { box.innerText = event.target.innerText; menu.innerHTML = "" }</script>`)
	if !d.do(agent.Select, "Color", "green").Verified || d.find(agent.Select, "Color").Value != "Green" {
		t.Error("Green was not chosen")
	}
	d.undo(d.do(agent.Select, "Size", "Large"))
	if got := d.find(agent.Select, "Size").Value; got != "Small" {
		t.Errorf("got %q", got)
	}
}

func TestSuggestions(t *testing.T) {
	d := drive(t, `<input id=city aria-label=City><ul id=hints></ul><script>let timer;
		city.onkeyup = () => { clearTimeout(timer); timer = setTimeout(async () => { await fetch("/next"); hints.innerHTML = "<li>Paris<li>Parma" }, 300) };
		hints.onmousedown = (event) => say(event.target.innerText)</script>`+said)
	d.do(agent.Type, "City", "Par")
	d.do(agent.Click, "Parma")
	d.shows("Parma;")
}

func TestTyping(t *testing.T) {
	d := drive(t, `<html lang=en-GB><form action=/next><input id=own aria-label=Controlled value=old><input id=phone aria-label=Phone><input aria-label=Short maxlength=3>
		<input type=date aria-label=Day oninput="say(value)"><input type=time aria-label=Hour><input type=range aria-label=Volume><input type=color aria-label=Ink><button>Go</button></form>
		<div id=editor contenteditable aria-label=Body>draft</div><script>
		let state = "old", text = "draft";
		own.oninput = (event) => { if (event.isTrusted) state = own.value }; editor.oninput = (event) => { if (event.isTrusted) text = editor.innerHTML };
		setInterval(() => { if (own.value !== state) own.value = state; if (editor.innerHTML !== text) editor.innerHTML = text }, 5);
		phone.onbeforeinput = (event) => { if (event.data?.length > 1) event.preventDefault() }; phone.oninput = () => phone.value = phone.value.replace(/^(\d{3})(\d)/, "($1) $2")</script>`+said)
	for _, c := range []struct{ name, typed, want string }{
		{"Controlled", "Ada\nLovelace", "Ada Lovelace"}, {"Body", "Dear Zoë", "Dear Zoë"}, {"Phone", "5551234", "(555) 1234"},
		{"Day", "3/4/2027", "2027-04-03"}, {"Hour", "2:30 PM", "14:30"}, {"Volume", "70", "70"}, {"Ink", "red", "#ff0000"},
	} {
		before := d.find(agent.Type, c.name).Value
		effect := d.do(agent.Type, c.name, c.typed)
		if got := d.find(agent.Type, c.name).Value; got != c.want || !effect.Verified {
			t.Errorf("%s holds %q: %+v", c.name, got, effect)
		}
		if d.undo(effect); d.find(agent.Type, c.name).Value != before {
			t.Errorf("%s was not restored", c.name)
		}
	}
	if effect := d.try(agent.Type, "Short", "abcdef"); effect.Problem == "" || effect.Verified {
		t.Errorf("got %+v", effect)
	}
	d.shows("2027-04-03;")
	d.do(agent.Press, "Short", "Enter")
	d.shows("The next page")
}

func TestStyledCheckbox(t *testing.T) {
	d := drive(t, `<input id=box type=checkbox hidden><label for=box>Remember me</label>`)
	effect := d.do(agent.Tick, "Remember me")
	d.find(agent.Untick, "Remember me")
	d.undo(effect)
	d.find(agent.Tick, "Remember me")
}

func TestHoverMenus(t *testing.T) {
	d := drive(t, `<style>.row button { display: none } .row:hover button { display: inline }</style>
		<div class=row>Report <button onclick="say('report')">Menu</button></div><div class=row>Notes <button onclick="say('notes')">Menu</button></div>`+said)
	d.lacks("Menu")
	d.do(agent.Hover, "Notes")
	d.do(agent.Click, "“Menu”")
	d.shows("notes;")
}

func TestDrags(t *testing.T) {
	for name, script := range map[string]string{
		"native":  `card.draggable = true; bin.ondragover = (e) => e.preventDefault(); bin.ondrop = () => say("dropped")`,
		"pointer": `let moves = 0; card.onmousedown = (e) => { e.preventDefault(); onmousemove = (e) => moves += e.buttons }; onmouseup = (e) => moves > 2 && e.target === bin && say("dropped")`,
	} {
		t.Run(name, func(t *testing.T) {
			d := drive(t, `<div id=card>Card</div><div id=bin class=dropzone style="margin-top:1200px;height:80px">Done</div>`+said+`<script>`+script+`</script>`)
			bin := d.find(agent.Hover, "Done")
			if effect := d.act(agent.Action{Verb: agent.Drag, Target: d.find(agent.Drag, "Card"), Onto: bin}); effect.Problem != "" || !bin.Is(agent.DropZone) {
				t.Errorf("got %+v", effect)
			}
			d.shows("dropped;")
		})
	}
}

func TestTabsAndHistory(t *testing.T) {
	d := drive(t, `<title>Home</title><a href=/next target=_blank>Blank</a> <button onclick="window.open('/next')">Popup</button> <a href=/next>Plain</a>`)
	for _, name := range []string{"Blank", "Popup", "Plain"} {
		effect := d.do(agent.Click, name)
		d.shows("The next page")
		d.undo(effect)
	}
	d.do(agent.Click, "Blank")
	d.view()
	d.do(agent.Switch, "Home")
	d.do(agent.Close, "Next")
	d.do(agent.Click, "Plain")
	d.do(agent.Back, "")
	d.shows("Popup")
}

func TestSubmissionsAreNotUndone(t *testing.T) {
	d := drive(t, `<form method=post action=/next><button>Send</button></form>`)
	if effect := d.do(agent.Click, "Send"); !effect.Submitted || effect.Undo != nil {
		t.Errorf("got %+v", effect)
	}
	d.shows("The next page")
}

func TestNativeDialogs(t *testing.T) {
	d := drive(t, `<button onclick="alert('Wrong code')">Alert</button><button onclick="say(confirm('Sure?'))">Confirm</button><button onclick="say(prompt('Name?'))">Prompt</button>`+said)
	if notes := d.do(agent.Click, "Alert").Notes; len(notes) != 1 || !strings.Contains(notes[0], "Wrong code") || len(d.view().Errors) != 1 {
		t.Errorf("got %q", notes)
	}
	d.do(agent.Click, "Confirm")
	if got := d.view().Dialog; got != "Sure?" {
		t.Errorf("got %q", got)
	}
	d.do(agent.Dismiss, "Sure?")
	d.do(agent.Click, "Prompt")
	d.do(agent.Accept, "Name?", "Ada")
	d.shows("false;Ada;")
}

// slowSite serves html, an endless stream, a slow answer and a slow attachment.
func slowSite(t *testing.T, html string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/stream":
			w.Header().Set("Content-Type", "text/event-stream")
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		case "/file":
			w.Header().Set("Content-Disposition", `attachment; filename="report.csv"`)
			fallthrough
		case "/slow":
			time.Sleep(200 * time.Millisecond)
			fmt.Fprint(w, "a,b")
		default:
			fmt.Fprint(w, "<!doctype html>"+html)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestWaitsForItsOwnRequestsOnly(t *testing.T) {
	d := driveURL(t, slowSite(t, `<script>new EventSource("/stream")</script><button onclick="fetch('/stream'); fetch('/slow').then((r) => r.text()).then(say)">Load</button>`+said))
	d.do(agent.Click, "Load")
	d.shows("a,b;")
}

func TestDownloads(t *testing.T) {
	d := driveURL(t, slowSite(t, `<a href=/file>Plain</a> <a href=/file download>Marked</a> <a href=/file target=_blank>Tab</a>
		<button onclick="Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['a,b'])), download: 'made.csv'}).click()">Made</button>`))
	for _, c := range [][2]string{{"Plain", "report.csv"}, {"Marked", "report (2).csv"}, {"Tab", "report (3).csv"}, {"Made", "made.csv"}} {
		files := d.do(agent.Click, c[0]).Files
		if len(files) != 1 || filepath.Base(files[0]) != c[1] {
			t.Fatalf("%s gave %q", c[0], files)
		}
		if got, err := os.ReadFile(files[0]); string(got) != "a,b" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestUploads(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cv.txt")
	if err := os.WriteFile(path, []byte("hi"), 0o600); err != nil {
		t.Fatal(err)
	}
	d := drive(t, `<label>Photo <input type=file hidden onchange="say('label ' + files[0].name)"></label>
		<button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => say('button ' + i.files[0].name); i.click()">Attach</button>
		<div ondragover="return false" ondrop="say('zone ' + event.dataTransfer.files[0].name); return false">Drop files here</div>`+said)
	for _, name := range []string{"Photo", "Attach", "Drop files"} {
		d.do(agent.Upload, name, path)
	}
	d.shows("label cv.txt;button cv.txt;zone cv.txt;")
}

func TestScrollingARegion(t *testing.T) {
	d := drive(t, `<div aria-label=Terms style="height:100px;overflow:auto" onscroll="say('scrolled')"><p style="height:900px">Long</div>`+said)
	d.do(agent.Scroll, "Terms", "bottom")
	d.shows("scrolled;")
	if effect := d.try(agent.Scroll, "Terms", "down"); effect.Changed || effect.Problem == "" {
		t.Errorf("got %+v", effect)
	}
}

func TestReading(t *testing.T) {
	posts := &agent.Table{}
	for i := range 60 {
		posts.Rows = append(posts.Rows, []string{fmt.Sprint("Post ", i)})
	}
	for name, c := range map[string]struct {
		html string
		want *agent.Table
	}{
		"boxes": {`<table><tr><th><input type=checkbox aria-label=All><th>Item<tr><td><input type=checkbox checked><td>Tea</table>`, &agent.Table{Columns: []string{"All", "Item"}, Rows: [][]string{{"true", "Tea"}}}},
		"table": {`<table><tr><th>Kind<th>Item<tr><td rowspan=2>Drink<td>Tea<tr><td>Milk</table>`, &agent.Table{Columns: []string{"Kind", "Item"}, Rows: [][]string{{"Drink", "Tea"}, {"Drink", "Milk"}}}},
		"infinite": {`<ul id=feed></ul><p id=end>End</p><script>let n = 0; const more = () => { for (let i = 0; i < 20 && n < 60; i++) feed.innerHTML += "<li style='height:90px'>Post " + n++ }; more();
			new IntersectionObserver(([e]) => e.isIntersecting && setTimeout(more, 100)).observe(end)</script>`, posts},
		"recycled": {`<div id=pane style="height:200px;overflow:auto"><div id=feed style="height:1800px;position:relative"></div></div><script>
			(pane.onscroll = () => { const top = Math.floor(pane.scrollTop / 30); feed.innerHTML = "";
			for (let i = top; i < Math.min(top + 10, 60); i++) feed.innerHTML += "<div style='position:absolute;top:" + i * 30 + "px'>Post " + i })()</script>`, posts},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, drive(t, c.html).try(agent.Read, "").Table); diff != "" {
				t.Error(diff)
			}
		})
	}
}
