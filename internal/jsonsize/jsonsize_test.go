package jsonsize_test

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/turnout/turnout/internal/jsonsize"
)

type large struct {
	Name    string `json:"name"`
	Padding [62]int
}

type Embedded struct {
	Cases []large `json:"cases,omitempty"`
}

type document struct {
	Embedded
	Next   *document
	Named  map[string]large `json:"named"`
	Counts []int            `json:"counts"`
	Data   any              `json:"data"`
	Raw    json.RawMessage  `json:"raw"`
}

// many is a list's or an object's text with 300,000 entries.
func many(entry string) string { return strings.Repeat(entry+",", 300_000) + entry }

func TestOnlyWhatWouldSwellIsRefused(t *testing.T) {
	for name, test := range map[string]struct {
		text  string
		dense bool
	}{
		"empty structs":            {`{"cases":[` + many("{}") + `]}`, true},
		"nulls for structs":        {`{"cases":[` + many("null") + `]}`, true},
		"numbers for structs":      {`{"cases":[` + many("0") + `]}`, true},
		"another letter case":      {`{"NEXT":{"\u0043ases":[` + many("{}") + `]}}`, true},
		"a map of structs":         {`{"named":{` + many(`"":{}`) + `}}`, true},
		"small objects of no type": {`{"data":[` + many(`{"":0}`) + `]}`, true},
		"full structs":             {`{"cases":[` + many(`{"name":"`+strings.Repeat("x", 40)+`"}`) + `]}`, false},
		"numbers":                  {`{"counts":[` + many("0") + `]}`, false},
		"what is not decoded":      {`{"raw":[` + many("{}") + `],"unknown":[` + many("{}") + `]}`, false},
	} {
		var got document
		err := jsonsize.Unmarshal([]byte(test.text), &got)
		if test.dense != errors.Is(err, jsonsize.ErrTooDense) || test.dense != reflect.ValueOf(got).IsZero() {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestABudgetCountsItsTextsTogether(t *testing.T) {
	line := []byte(`{"cases":[` + strings.Repeat("{},", 1000) + `{}]}`)
	var budget jsonsize.Budget
	for range 1000 {
		if errors.Is(budget.Unmarshal(line, new(document)), jsonsize.ErrTooDense) {
			return
		}
	}
	t.Error("500 MB of structs were read from 3 MB")
}

func FuzzUnmarshal(f *testing.F) {
	f.Add(`{"cases":[{"name":"a"},null],"next":{"named":{"a":{}},"data":[{"b":[1]}]}}`)
	f.Add(`{"cases":[{"name":}`)
	f.Fuzz(func(t *testing.T, text string) {
		var got, want document
		err, wantErr := new(jsonsize.Budget).Unmarshal([]byte(text), &got), json.Unmarshal([]byte(text), &want)
		if !errors.Is(err, jsonsize.ErrTooDense) && (!reflect.DeepEqual(got, want) || !reflect.DeepEqual(err, wantErr)) {
			t.Errorf("got %+v, %v; want %+v, %v", got, err, want, wantErr)
		}
	})
}
