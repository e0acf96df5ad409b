package writer_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"

	"github.com/turnout/turnout"
	"github.com/turnout/turnout/writer"
)

func ExampleNew() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"choices":[{"finish_reason":"stop","message":{"content":"We do."}}]}`)
	}))
	env := map[string]string{writer.URLVariable: server.URL + "/v1", writer.ModelVariable: "qwen2.5:7b"}
	w, err := writer.New(func(name string) string { return env[name] })
	if err != nil {
		log.Fatal(err)
	}
	draft, err := w.Write(context.Background(), turnout.Prompt{
		Instructions: "You answer for a bicycle shop. Be brief.",
		Messages:     []turnout.Message{{Role: turnout.User, Content: "Do you mend punctures?"}},
	})
	server.Close()
	fmt.Println(draft.Text, draft.Model, err)
	// Output: We do. qwen2.5:7b <nil>
}

func ExampleDetect() {
	env := map[string]string{"ANTHROPIC_API_KEY": "sk-ant-example", "GEMINI_API_KEY": "AIzaExample"}
	fmt.Println(writer.Detect(func(name string) string { return env[name] }))
	// Output: anthropic
}
