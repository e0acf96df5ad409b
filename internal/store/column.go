package store

import (
	"database/sql"
	"encoding/json"
	"strings"
	"time"

	"github.com/turnout/turnout/internal/plainjson"
)

// toJSON encodes a column. It does not escape HTML, for what a model was shown
// must come back letter for letter.
func toJSON(v any) (string, error) {
	text, err := plainjson.Marshal(v)
	return string(text), err
}

// fromJSON scans a column of JSON into the value that it points to. NULL leaves that as it is.
type fromJSON struct{ into any }

func (j fromJSON) Scan(column any) error {
	var text sql.Null[[]byte]
	if err := text.Scan(column); err != nil || !text.Valid {
		return err
	}
	return json.Unmarshal(text.V, j.into)
}

// fromMicros scans a column of microseconds since 1970.
type fromMicros struct{ into *time.Time }

func (m fromMicros) Scan(column any) error {
	var micros sql.NullInt64
	err := micros.Scan(column)
	*m.into = time.UnixMicro(micros.Int64).UTC()
	return err
}

// storable replaces what PostgreSQL takes in no text: NUL, and bytes that are not
// UTF-8. JSON escapes the first, so what is stored as JSON comes back as it was.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
}
