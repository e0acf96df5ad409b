//go:build linux

package main

import (
	"cmp"
	"fmt"
	"strings"
)

const flowFile = "bot.yaml"

// Messages are made of these. They are easy on purpose: a row fails if one goes astray.
var (
	topics   = []string{"parcel", "password", "invoice", "battery", "passport", "mortgage", "bicycle", "garden", "printer", "piano"}
	openings = []string{"I have a question about my", "Something is wrong with my", "Please help me with the", "Who can I ask about a", "Tell me more about the"}
)

func topic(i int) string  { return topics[i%len(topics)] }
func answer(i int) string { return "About your " + topic(i) + "." }

// message returns one of endless different messages, so that none is answered from memory.
func message(i int) string {
	return fmt.Sprintf("%s %s, reference %d", openings[i/len(topics)%len(openings)], topic(i), i)
}

func examples(topic string) []string {
	return each(len(openings), func(i int) string { return openings[i] + " " + topic })
}

func labelledMessages(n int) string {
	return "text,label\n" + lines(n, func(i int) string { return fmt.Sprintf("%q,%s", message(i), topic(i)) })
}

// state returns a line of a flow: a state about something, and where it leads.
func state(id, about string, to []string) string {
	return fmt.Sprintf("  %s: {when: It is about a %s., examples: [%s], reply: About your %[2]s., to: [%[4]s]}",
		id, about, strings.Join(examples(about), ", "), strings.Join(to, ", "))
}

// bot returns a flow in which each topic leads to the next three.
func bot() string {
	return "states:\n  welcome: {reply: Hello., to: [" + strings.Join(topics, ", ") + "]}\n" +
		lines(len(topics), func(i int) string {
			return state(topic(i), topic(i), []string{topic(i + 1), topic(i + 2), topic(i + 3)})
		})
}

func writeBot(t *trial) error { return t.write(flowFile, bot()) }

func writeBotAndCases(t *trial) error {
	return cmp.Or(writeBot(t), t.write("bot.test.csv", labelledMessages(t.size)))
}

// writeLargeFlow writes a tree of states, whose leaves lead back to its root.
func writeLargeFlow(t *trial) error {
	const branches = 3
	id := func(i int) string { return fmt.Sprint(topic(i), "_", i) }
	return t.write(flowFile, "states:\n"+lines(t.size, func(i int) string {
		first := branches*i + 1
		if first >= t.size {
			return state(id(i), id(i), []string{id(0)})
		}
		return state(id(i), id(i), each(min(branches, t.size-first), func(n int) string { return id(first + n) }))
	}))
}

func writeSwitch(t *trial) error {
	return t.write(flowFile, `states:
  dark: {reply: Dark., on: [{event: flip, target: lit}]}
  lit: {reply: Lit., on: [{event: flip, target: dark}]}
`)
}

func flipped(i int) string { return []string{"Lit.", "Dark."}[i%2] }

// warmUp downloads the embedded model if need be, and has it learn the bot, so that no row pays for that.
func warmUp(t *trial) error {
	messages := each(len(topics)+1, func(i int) string { return "--message=" + message(i) })
	return cmp.Or(writeBot(t), t.turnout(append([]string{"flow", "chat", flowFile}, messages...)...).err)
}
