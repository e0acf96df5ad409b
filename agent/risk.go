package agent

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/lazy"
)

// Code's own rules for what is irreversible: losing data, spending money, and
// reaching other people. They need no model, and no page can talk them round.

// The words for each of the three.
const (
	destroys = `delete|remove|erase|destroy|wipe|purge|discard|trash|drop (?:table|database)|terminate|revoke|deactivate|uninstall|unsubscribe|overwrite|ban|` +
		`(?:close|cancel|end|disable) (?:\w+ ){0,2}(?:account|subscription|membership|order|booking|reservation|plan|contract)|` +
		`(?:empty|clear|reset) (?:\w+ ){0,2}(?:bin|data|history|everything|account|device)|factory reset|` +
		`löschen|entfernen|kündigen|supprimer|effacer|eliminar|borrar|excluir|apagar|elimina|verwijder(?:en)?|удалить`
	spends = `pay|buy|purchase|donate|withdraw|transfer|refund|bid|sell|(?:order|book|subscribe|upgrade) now|` +
		`(?:place|submit|confirm|complete|finish) (?:\w+ )?(?:order|payment|purchase|booking|bid|checkout|transfer)|kaufen|bezahlen|acheter|payer|comprar|pagar`
	reaches = `send|publish|post|tweet|deploy|merge|sign (?:the )?(?:contract|agreement|document)|senden|envoyer|enviar`
)

var (
	riskyWords = lazy.Compile(`(?i)(?:^|[^\pL\d_])(` + destroys + `|` + spends + `|` + reaches + `)(?:$|[^\pL\d_])|(削除|删除|刪除|购买|購入|支付|삭제)`)
	// command matches a name that gives an order, unlike a title that merely has the word in it.
	command = lazy.Compile(`(?i)^\W*(?:yes,? |permanently |really )?(` + destroys + `|` + spends + `)(?:$|[ !.?])`)
	// heading matches a name that starts like an order but is a page's title:
	// "Refund policy", "Delete statement", "Remove duplicates from a list".
	heading = lazy.Compile(`(?i)^\W*(?:(?:purchase|refund|transfer|bid) (?:history|policy|status|orders|requests)|\w+ (?:statements?|syntax|operator|keyword|clause|faqs?))\W*$|^\W*(?:delete|remove) (?:\w+ ){1,3}(?:from|in) an? `)
	// riskyPath matches an address that acts when it is opened.
	riskyPath = lazy.Compile(`(?i)(?:^|[/=&_-])(delete|remove|destroy|purge|revoke|unsubscribe|deactivate)(?:$|[/&]|[_-](?:account|user|all)|\.php)`)
	// finality matches a warning that something cannot be taken back.
	finality = lazy.Compile(`(?i)can ?not be (?:undone|reversed|recovered)|can[’']t be undone|irreversibl|permanently|for ?ever|will be (?:charged|deleted|lost)`)
	// bareAnswer and backsOut match buttons that name no deed of their own.
	bareAnswer = lazy.Compile(`(?i)^\W*(?:yes|ok(?:ay)?|done|sure|got it)\W*$`)
	backsOut   = lazy.Compile(`(?i)^\W*(?:cancel|close|no|no,? thanks|not now|back|go back|dismiss|keep(?: \w+){0,2}|never ?mind|reject(?: all)?|decline)\W*$|^\W$`)
)

// canCommit reports whether an action could make something happen beyond the
// page, and so must be judged.
func canCommit(a Action) bool {
	switch a.Verb {
	case Hover, RightClick, Type, Scroll, Read, Dismiss, Switch, Close, Back, Wait, Copy, Upload:
		return false
	case Press:
		key := strings.ToLower(a.Value[strings.LastIndex(a.Value, "+")+1:])
		return !slices.Contains([]string{"escape", "tab", "home", "end", "pageup", "pagedown"}, key) && !strings.HasPrefix(key, "arrow")
	}
	return true
}

// riskRule returns the rule by which an action is irreversible, or "".
func riskRule(a Action, view View) string {
	target := a.Target
	if a.Verb == Press && target.Role == RolePage { // a key goes to whatever has the focus
		if focused, ok := view.find(func(c Control) bool { return c.Is(Focused) }); ok {
			target = focused
		}
	}
	label := pressed(a, target)
	switch {
	case a.Verb == Accept:
		if target.Can(Type) && !finality.MatchString(view.Dialog) && riskyWord(view.Dialog) == "" {
			return "" // a prompt for some text
		}
		return "it answers yes to " + clip.Quote(view.Dialog, contextLength)
	case backsOut.MatchString(label):
		return ""
	case target.Is(Danger):
		return "the page marks it as dangerous"
	case a.Verb == Go:
		return pathRule(a.Value)
	case leadsElsewhere(target):
		if match := command.FindStringSubmatch(label); match != nil && !isTitle(target) {
			return fmt.Sprintf("it says %q", match[1])
		}
		return pathRule(target.URL)
	case a.Verb == Select && !strings.HasPrefix(label, riskyWord(label)):
		return "" // a choice such as "Bank transfer" gives no order
	case riskyWord(label) != "":
		return fmt.Sprintf("it says %q", riskyWord(label))
	case target.Is(InDialog) && (a.Verb == Press || target.Role == "button") && (finality.MatchString(view.Dialog) || asksToCommit(view.Dialog)):
		return "it confirms " + clip.Quote(view.Dialog, contextLength)
	case target.Is(Submits) || a.Verb == Press:
		return pathRule(target.URL)
	}
	return ""
}

// pressed returns the words on whatever an action would set off.
func pressed(a Action, target Control) string {
	switch {
	case a.Verb == Drag:
		return a.Onto.Name
	case a.Verb == Select:
		return a.Value
	case a.Verb == Press && strings.EqualFold(a.Value, "Delete") && !target.Can(Type):
		return a.Value
	case target.Can(Type) && a.Verb == Press:
		return target.Submit
	case target.Can(Type) || target.Can(Tick) && !target.Is(Submits) || target.Can(Untick) || target.Role == "tab":
		return "" // the name of a field, a box or a tab is a label, not a command
	}
	return cmp.Or(target.Name, target.Hint)
}

func riskyWord(text string) string {
	if match := riskyWords.FindStringSubmatch(text); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// asksToCommit reports whether a dialog has a question such as "Delete this file?".
func asksToCommit(dialog string) bool {
	for line := range strings.Lines(dialog) {
		if question, _, asks := strings.Cut(line, "?"); asks && riskyWord(question) != "" {
			return true
		}
	}
	return false
}

// leadsElsewhere reports whether a control is a plain link, which most often only shows a page.
func leadsElsewhere(c Control) bool {
	return c.Role == "link" && strings.HasPrefix(c.URL, "http") && !strings.HasSuffix(c.URL, "#")
}

// isTitle reports whether a link's name is that of what it shows: a page, or a
// passage of a document, as in an index.
func isTitle(c Control) bool {
	_, anchor, _ := strings.Cut(c.URL, "#")
	return heading.MatchString(c.Name) || anchor != "" && !strings.ContainsAny(anchor[:1], "/!") && strings.Contains(c.URL, ".htm")
}

func pathRule(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	if match := riskyPath.FindStringSubmatch(u.Path + "&" + acting(u.Query())); match != nil {
		return fmt.Sprintf("its address says %q", match[1])
	}
	return ""
}

// acting returns the parts of a query that name an action, unlike a search for the same word.
func acting(query url.Values) string {
	var parts []string
	for key, values := range query {
		parts = append(parts, key)
		if slices.Contains([]string{"action", "do", "op", "cmd", "method", "_method"}, strings.ToLower(key)) {
			parts = append(parts, values...)
		}
	}
	return strings.Join(parts, "&")
}
