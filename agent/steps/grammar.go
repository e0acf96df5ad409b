package steps

import (
	"strings"
	"sync"

	"github.com/turnout/turnout/internal/lazy"
)

// A kind is what an instruction asks for.
type kind string

const (
	unknown     kind = ""
	click       kind = "click"
	doubleClick kind = "double-click"
	rightClick  kind = "right-click"
	hover       kind = "hover"
	open        kind = "open"   // a click that is not needed if the thing is open
	visit       kind = "visit"  // the same, but it may be several links away
	seek        kind = "seek"   // the page about a topic
	unfold      kind = "unfold" // a menu on the way to an item, which is the value
	download    kind = "download"
	command     kind = "command" // the very words on a button: "save the changes"
	enter       kind = "enter"
	set         kind = "set" // a field of any sort
	choose      kind = "choose"
	empty       kind = "empty"
	tick        kind = "tick"
	untick      kind = "untick"
	toggle      kind = "toggle"
	upload      kind = "upload"
	press       kind = "press"
	drag        kind = "drag"
	scroll      kind = "scroll"
	back        kind = "back"
	reload      kind = "reload"
	switchTab   kind = "switch tab"
	closeTab    kind = "close tab"
	accept      kind = "accept"
	dismiss     kind = "dismiss"
	clearBanner kind = "clear banner"
	wait        kind = "wait"
	expect      kind = "expect"
	search      kind = "search"
	signIn      kind = "sign in"
	fillForm    kind = "fill form"
	submit      kind = "submit"
	read        kind = "read"
)

// An instruction is one step of a task.
type instruction struct {
	number int
	text   string
	kind   kind
	// readings are the ways to divide its words, the likeliest first. The page
	// decides among them: "type Made in Italy in Origin".
	readings []reading
	// joint is the comma or "and" before it, which may be part of a name instead.
	joint string
}

// A reading is what an instruction acts on and with. Either may be empty.
type reading struct{ target, value string }

func (in instruction) first() reading { return in.readings[0] }

// as returns another instruction that counts as the same step.
func (in instruction) as(k kind, r reading) instruction {
	return instruction{number: in.number, text: in.text, kind: k, readings: []reading{r}}
}

// Words that several forms share.
const (
	clicks    = `(?:(?:left[- ])?click|tap|press|hit|push|follow|activate|focus(?: in| into)?|collapse)(?: on)?`
	types     = `(?:type|enter|input|write|put|insert|paste|key in|fill)(?: in)?`
	sets      = `(?:set|change|update|adjust|slide)`
	fills     = `(?:fill(?: in| out)?|complete|populate|replace)`
	chooses   = `(?:choose|select|pick)`
	goes      = `(?:(?:go|navigate|browse|head|jump|get|proceed|return)(?: back| over)? to|take me to|bring me to|visit)`
	shows     = `(?:open(?: up)?|view|see|show(?: me)?|display|bring up|pull up|expand)`
	finds     = `(?:find|locate|look up|look for)`
	reads     = `(?:read(?: out| off)?|copy|note(?: down)?|get|extract|record|remember|report|tell me|give me|grab|fetch|list|scrape|export)`
	document  = `(?:pages?|articles?|sections?|chapters?|docs|documentation|guide|help|information|info|details)`
	about     = `(?:about|on|for|of|covering|describing|explaining|regarding|(?:that|which) (?:covers|describes|explains|documents|is about|talks about))`
	popup     = `(?:the |this |that )?(?:\w+ )?(?:dialog(?:ue)?(?: box)?|alert|prompt|confirm(?:ation)?|pop-?up|modal|warning)`
	cookies   = `(?:the |all )?(?:cookies?|consent)(?: consent)?(?: banner| notice| dialog| pop-?up)?`
	signsIn   = `(?:sign|log)[- ]?(?:in|on)(?: ?to (?:the |my )?[\w.]+)?`
	userWord  = `(?:the )?(?:user ?name|user|e-?mail|login)`
	passWord  = `(?:and |with |using )+(?:the )?password`
	keyName   = `(?:(?:ctrl|control|alt|option|shift|cmd|command|meta) ?[+-] ?)+\w+|enter|return|tab|esc(?:ape)?|space(?: ?bar)?|backspace|page ?(?:up|down)|arrow ?(?:up|down|left|right)|(?:up|down|left|right)(?: arrow)?|f\d\d?`
	dial      = `(?:slider|spinner|stepper)`
	way       = `up|down|left|right|top|bottom|end`
	appears   = `(?:to )?(?:appears?|shows?(?: up)?|loads?|(?:is|are|be) (?:shown|visible|displayed|present|there))`
	quotation = `["“'‘]_+["”'’]` // as [mask] leaves it
	verifies  = `(?:(?:verify|assert|expect|ensure|make sure)(?: that)?|(?:check|confirm) that)`
)

// In the grammar, T stands for a target and V for a value; (?P<V>…) is a
// value of a certain shape. The first form that fits a clause gives its kind,
// and later ones of that kind add readings.
var grammar = []rule{
	{back, `(?:go|navigate|head) back(?: (?:a|one) page| to the (?:previous|last) page)?|back|return to the previous page`},
	{reload, `reload(?: the page)?|refresh the page`},
	{wait, `(?:wait|pause)(?: for)?(?: a (?:moment|bit|second|while)| the page(?: to load)?| (?P<V>\d+) ?s(?:ec(?:ond)?s?)?)?`},
	{wait, `wait (?:for|until|till) T (?P<V>(?:to )?(?:disappears?|go(?:es)? away|vanish(?:es)?|(?:is|be) (?:gone|hidden)))`},
	{wait, `wait (?:for|until|till) (?:you see |the page (?:shows|says) )?T(?: ` + appears + `)?`},
	{expect, verifies + ` (?:(?:you see|the page (?:shows|says|contains)) T|T ` + appears + `)`},
	{unknown, verifies + ` .*|check (?:whether|if) .*|(?:find|get) me .*`},

	{clearBanner, `(?:reject|decline|refuse|dismiss|close) ` + cookies},
	{accept, `(?:accept|allow|agree to) (?P<T>` + cookies + `)`},
	{accept, `(?:accept|confirm|ok)(?: it| ` + popup + `)?|(?:say|answer) yes`},
	{accept, `(?:answer|accept) ` + popup + ` with V`},
	{accept, types + ` V (?:into|in|at) the prompt`},
	{dismiss, `dismiss(?: it)?|(?:dismiss|cancel|close|decline|reject) ` + popup + `|(?:say|answer) no`},
	{closeTab, `close (?:the |this )?(?:current )?(?:tab|window)|close (?P<T>.+ (?:tab|window))`},
	{switchTab, `switch(?: back)? to T|(?:switch|change) (?:tabs?|windows?)|(?:go back|return) to (?P<T>.+ (?:tab|window))`},

	{signIn, signsIn + `(?: (?:with|using|from) (?:the |my )?(?:given |saved )?(?:facts|credentials|details|(?:user ?name|e-?mail) and password))?`},
	{signIn, signsIn + ` (?:as|with|using) (?:` + userWord + ` )?T,? ` + passWord + ` V`},
	{signIn, signsIn + ` as (?:` + userWord + ` )?T`},
	{fillForm, fills + ` (?:the |this )?(?:[\w-]+ ){0,2}(?:form|fields)(?: in| out)?(?: (?:with|from|using) (?:the |my |these )?(?:given )?(?:facts|details|data|information|values))?`},
	{submit, `submit(?: it| (?:the |this )(?:[\w-]+ )?(?:form|search))?|send the form`},
	{search, `(?:search|do a search|run a search) for V`},
	{search, `search (?:in )?(?P<T>.+?) for V`},
	{search, `search V|use T to (?:search|look) for V`},

	{press, `(?:press|hit|push|tap) (?:the )?(?P<V>` + keyName + `)(?: key)?(?: (?:in|on) T)?`},
	{press, `(?:press|hit|push|tap) (?:the )?(?P<V>\S+) key(?: (?:in|on) T)?`},
	{doubleClick, `double[- ]?(?:click|tap)(?: on)? T`},
	{rightClick, `(?:right[- ]?click(?: on)?|open the context menu (?:of|for|on)) T`},
	{hover, `(?:hover(?: over| on)?|mouse ?over|point (?:at|to)|move the (?:mouse|pointer|cursor) (?:over|to|onto)) T`},
	{click, clicks + ` T`},
	{click, finds + ` T,? (?:and |then )+` + clicks + ` it`},
	{scroll, `scroll(?: the page)?(?: (?:to the )?(?P<V>` + way + `))?(?: of the page)?`},
	{scroll, `scroll (?:(?:up |down )?to the )?(?P<V>` + way + `)(?: (?:in|of|on|inside|within) T)?`},
	{scroll, `scroll (?:up |down )?to T`},
	{scroll, `scroll T (?:to the )?(?P<V>` + way + `)`},
	{drag, `(?:drag|move) T (?:to the )?(?P<V>up|down|left|right)`},
	{drag, `(?:drag(?: and drop)?|move|drop) T <onto|on to|into|to|over|on|in> V`},
	{upload, `(?:upload|attach) V <to|into|in|as|using|with|via> T`},
	{upload, `(?:upload|attach) V`},
	{download, `download T`},

	{untick, `(?:un-?tick|un-?check|de-?select|unselect|disable|(?:turn|switch|toggle) off) T`},
	{untick, `(?:turn|switch|toggle) T off`},
	{tick, `(?:tick|check|enable|(?:turn|switch|toggle) on) T`},
	{tick, `(?:turn|switch|toggle) T on`},
	{tick, `(?:agree to|accept) T`},
	{tick, `mark T(?: as)? (?:done|completed?|checked)`},
	{toggle, `(?:toggle|flip) T`},
	{empty, `(?:clear|empty|blank)(?: out)? T`},
	{set, sets + ` T to V (?:with|using) (?:the|its) ` + dial},
	{set, `(?:set|` + chooses + `) V (?:with|using|on) (?P<T>(?:.+ )?` + dial + `)`},
	{set, `use T to (?:set|` + chooses + `) V`},
	{set, fills + ` T <with> V`},
	{set, sets + ` T from \S+ to V`},
	{set, sets + ` T <to|as|=> V`},
	{enter, `use T to ` + types + ` V`},
	{enter, types + ` V <into|in to> T`},
	{enter, types + ` V <in|as|for|under|on> T`},
	{enter, types + ` (?:the (?:text|words?|value|number|phrase|string) )?(?P<V>` + quotation + `)`},
	{enter, types + ` T (?P<V>` + quotation + `)`},
	{enter, `(?:type|enter|input|write|paste|key in)(?: in)? V`},
	{choose, chooses + ` V <from|in|as|for|under|on> T`},
	{choose, chooses + ` V`},

	{seek, `(?:` + goes + `|` + shows + `|` + finds + `|read) (?:the |a |an |some )?(?:\w+ )?` + document + ` ` + about + ` T`},
	{seek, `(?:read|learn|find out)(?: more)? about T`},
	{read, `(?:what(?:'s|’s| is| are| was)|how (?:much|many) (?:is|are)|find out) T`},
	{read, `how many T(?: (?:are|is) there| do (?:i|we) have)?\??`},
	{read, reads + ` T (?:as|into|and call it) (?P<V>\S+)`},
	{visit, `(?:` + goes + `|` + finds + `) T`},
	{read, reads + ` T`},
	{visit, shows + ` (?P<T>.+ ` + document + `|(?:what|how)\b.+)`},
	{open, shows + ` T`},
	{command, `(?P<T>(?:save|submit|send|confirm|cancel|apply|continue|finish|close|add|create|edit|delete|remove|archive|restore|rename|approve|sort|start|publish|pay|place|reset|refresh|(?:sign|log)[- ]?(?:out|off))\b.*)`},
}

// forms is compiled on first use, to keep it out of every program's start.
var forms = sync.OnceValue(func() []form { return compile(grammar) })

type rule struct {
	kind    kind
	pattern string
}

// A form is a compiled rule. One with a <joint> is read at every place where
// the joint occurs, with head on its left and the other slot on its right.
type form struct {
	kind        kind
	head, joint *lazy.Regexp
	tail        string
}

var (
	slot      = lazy.Compile(`(^|[ )|:?])([TV])\b`)
	jointMark = lazy.Compile(`^(.*) <([^>]+)> ([TV])$`)
)

func compile(rules []rule) []form {
	var compiled []form
	for _, r := range rules {
		f := form{kind: r.kind}
		if parts := jointMark.FindStringSubmatch(r.pattern); parts != nil {
			r.pattern, f.joint, f.tail = parts[1], lazy.Compile(`(?i) (?:`+parts[2]+`) `), parts[3]
		}
		f.head = whole(slot.ReplaceAllString(r.pattern, `$1(?P<$2>.+?)`))
		compiled = append(compiled, f)
	}
	return compiled
}

// whole compiles a pattern that must match all of a text, in any letter case.
func whole(pattern string) *lazy.Regexp { return lazy.Compile(`(?is)^(?:` + pattern + `)$`) }

// anyOf compiles a pattern that may match any whole words of a text.
func anyOf(pattern string) *lazy.Regexp { return lazy.Compile(`(?i)\b(?:` + pattern + `)\b`) }

// read returns the ways in which the form fits a clause.
func (f form) read(clause, masked string) []reading {
	if f.joint == nil {
		if r, ok := f.readHead(clause, masked); ok {
			return []reading{r}
		}
		return nil
	}
	var readings []reading
	for _, at := range f.joint.FindAllStringIndex(masked, maxJoints) {
		if r, ok := f.readHead(clause, masked[:at[0]]); ok && r.put(f.tail, clause[at[1]:]) {
			readings = append(readings, r)
		}
	}
	return readings
}

// maxJoints is more prepositions than one step has.
const maxJoints = 24

func (f form) readHead(clause, masked string) (r reading, ok bool) {
	at := f.head.FindStringSubmatchIndex(masked)
	if at == nil {
		return reading{}, false
	}
	for i, slot := range f.head.SubexpNames() {
		if start, end := at[2*i], at[2*i+1]; slot != "" && start >= 0 && !r.put(slot, clause[start:end]) {
			return reading{}, false
		}
	}
	return r, true
}

// put fills a slot, and reports whether there was more than spaces to fill it with.
func (r *reading) put(slot, text string) bool {
	if text = strings.TrimSpace(text); slot == "T" {
		r.target = text
	} else {
		r.value = text
	}
	return text != ""
}

// understand reads one clause. Its kind is unknown if no form fits.
func understand(clause string) instruction {
	in, masked := instruction{text: clause}, mask(clause)
	for _, f := range forms() {
		if len(in.readings) > 0 && f.kind != in.kind {
			break
		}
		// Only a choice is read both with and without its field: "choose Made in Italy".
		if len(in.readings) > 0 && f.joint == nil && f.kind != choose {
			break
		}
		if readings := f.read(clause, masked); readings != nil {
			in.kind, in.readings = f.kind, append(in.readings, readings...)
		}
	}
	return in
}
