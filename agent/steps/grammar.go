package steps

// Words that several rules share.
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
	inView    = `(?:shown|visible|displayed|present|there)`
	appears   = `(?:to )?(?:appears?|shows?(?: up)?|loads?|(?:is|are|be) ` + inView + `)`
	isNot     = `(?:(?:is|are)(?: not|n['’]t| no longer)|(?:not|no longer) be)`
	vanishes  = `(?:to )?(?:disappears?|go(?:es)? away|vanish(?:es)?|(?:is|are|be) (?:gone|hidden|removed)|` + isNot + ` ` + inView + `|(?:does |do )?not appear)`
	shouldSee = `(?:i|you|we) should see`
	quotation = `["“'‘]_+["”'’]` // as [mask] leaves it
	verifies  = `(?:(?:verify|assert|expect|ensure|make sure)(?: that)?|(?:check|confirm|validate) that)`
)

// The parts of checks.
const (
	exactText  = `(?:the )?(?:text |message )?(?P<T>` + quotation + `)`
	exactValue = `(?P<V>` + quotation + `|\{\S+\}|\S*\d\S*)`
	// assertion is any clause that checks something, whether or not code can make the check.
	assertion = `(?:` + verifies + `|check (?:whether|if)|(?:i|you|we) should(?: not)? see|(?:it|there|the .+) should) .+`
)

// A rule is one way to word an instruction of some kind.
type rule struct {
	kind    kind
	pattern string
}

// In the grammar, T stands for a target and V for a value; (?P<V>…) is a
// value of a certain shape. The first rule that fits a clause gives its kind,
// and later ones of that kind add readings.
var grammar = []rule{
	{back, `(?:go|navigate|head) back(?: (?:a|one) page| to the (?:previous|last) page)?|back|return to the previous page`},
	{reload, `reload(?: the page)?|refresh the page`},
	{wait, `(?:wait|pause)(?: for)?(?: a (?:moment|bit|second|while)| the page(?: to load)?| (?P<V>\d+) ?s(?:ec(?:ond)?s?)?)?`},
	{wait, `wait (?:for|until|till) T (?P<V>` + vanishes + `)`},
	{wait, `wait (?:for|until|till) (?:you see |the page (?:shows|says) )?T(?: ` + appears + `)?`},
	// What must be absent is quoted: a description, such as "the error", always is.
	{expectGone, verifies + ` ` + exactText + ` ` + vanishes + `|` + exactText + ` should ` + vanishes + `|(?:i|you|we) should not see ` + exactText},
	{unknown, verifies + ` .+ ` + vanishes + `|.+ should ` + vanishes},
	{expect, verifies + ` (?:(?:you see|the page (?:shows|says|contains)) T|T ` + appears + `)`},
	{expect, shouldSee + ` T|T should ` + appears},
	{expectState, verifies + ` T (?:is|are) (?P<V>(?:not )?(?:` + stateNames() + `))`},
	{expectState, `T should be (?P<V>` + stateNames() + `)`},
	{expectValue, verifies + ` T (?:is|equals) ` + exactValue},
	{unknown, assertion + `|(?:find|get) me .*`},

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
