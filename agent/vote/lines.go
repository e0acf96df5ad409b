package vote

import (
	"slices"
	"strings"

	"github.com/turnout/turnout/agent"
	"github.com/turnout/turnout/internal/clip"
	"github.com/turnout/turnout/internal/rank"
)

// viewLines returns the lines of a view's text, after those of a dialog that is not part of it.
func viewLines(view agent.View) []string {
	text := view.Text
	if !strings.Contains(text, view.Dialog) {
		text = view.Dialog + "\n" + text
	}
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// lineScores rates lines against the task. A value often stands under its label,
// so the line before counts too.
func lineScores(now *agent.Situation, lines []string) []float64 {
	return rank.Scores(query(now), len(lines), func(i int) []rank.Field {
		return []rank.Field{{Text: lines[i], Weight: 1}, {Text: lines[max(i-1, 0)], Weight: 0.7}}
	})
}

// excerpt returns the text on the screen, then the lines elsewhere that best match the task.
func excerpt(now *agent.Situation) string {
	text := now.View.Text
	if len(text) <= screenBytes+relevantBytes {
		return text
	}
	lines := strings.Split(text, "\n")
	top := strings.Count(text[:min(now.View.OnScreen, len(text))], "\n")
	screen := within(screenBytes, lines[top:])

	var elsewhere []string
	scores := lineScores(now, lines)
	for _, i := range rank.Order(scores) {
		if scores[i] > 0 && (i < top || i >= top+len(screen)) {
			elsewhere = append(elsewhere, lines[i])
		}
	}
	return strings.Join(slices.Concat(screen, []string{"…"}, within(relevantBytes, elsewhere)), "\n")
}

// missing returns the lines of a that b lacks.
func missing(a, b agent.View) []string {
	has := map[string]bool{}
	for _, line := range viewLines(b) {
		has[line] = true
	}
	return slices.DeleteFunc(viewLines(a), func(line string) bool { return has[line] })
}

// within returns as many of the first lines as fit in budget bytes, each cut to length.
func within(budget int, lines []string) []string {
	var kept []string
	for _, line := range lines {
		if budget <= 0 {
			break
		}
		kept = append(kept, clip.To(line, lineLength))
		budget -= len(kept[len(kept)-1]) + len(`\n`)
	}
	return kept
}
