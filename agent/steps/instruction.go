package steps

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
	expect      kind = "expect" // that a text is shown
	expectGone  kind = "expect gone"
	expectState kind = "expect state"
	expectValue kind = "expect value"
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
	// listed marks a later name of a list. It may be a step that was not understood,
	// so none of its words may be overlooked.
	listed bool
}

// A reading is what an instruction acts on and with. Either may be empty.
type reading struct{ target, value string }

func (in instruction) first() reading { return in.readings[0] }

// as returns another instruction that counts as the same step.
func (in instruction) as(k kind, r reading) instruction {
	return instruction{number: in.number, text: in.text, kind: k, readings: []reading{r}}
}

func (in instruction) unreadable() bool { return in.kind == unknown }
