package conversation

import (
	"testing"

	"github.com/turnout/turnout/provider/local/internal/fixture"
)

// The cues must take nothing from a foreign message that its words alone would get.
func TestEnglishCuesLeaveOtherLanguagesAlone(t *testing.T) {
	for name, l := range fixture.Languages(t) {
		for _, when := range []map[string]string{nil, fixture.EnglishCriteria} {
			for _, o := range l.Options(when) {
				for _, text := range l.Messages[o.ID] {
					if clauses := splitClauses(text); readBare(text) != notBare || len(expect(o).hear(clauses)) != len(clauses) {
						t.Errorf("%s: %s does not hear %q", name, o.ID, text)
					}
				}
			}
		}
	}
}
