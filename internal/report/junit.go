package report

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr,omitempty"`
	Line      int           `xml:"line,attr,omitempty"`
	Time      string        `xml:"time,attr"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Output    string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Trace   string `xml:",chardata"`
}

// JUnit returns the run as JUnit XML. A problem outside any case is a test in
// error, since nothing else turns a CI page red.
func (r Run) JUnit() ([]byte, error) {
	cases := slices.Clone(r.Cases)
	if len(r.Problems) > 0 {
		cases = append(cases, Case{Name: "(outside any case)", Error: r.Problems[0], Trace: strings.Join(r.Problems, "\n")})
	}
	totals := Count(cases)
	suite := junitSuite{Name: r.Name, Tests: totals.Total, Failures: totals.Failed, Errors: totals.Errors, Time: fmt.Sprintf("%.3f", r.Seconds)}
	for _, c := range cases {
		out := junitCase{Name: c.Name, ClassName: r.Name, File: c.File, Line: c.Line, Time: fmt.Sprintf("%.3f", c.Seconds)}
		if c.Flaky || c.Healed {
			out.Output = strings.Join(append([]string{c.Status()}, c.Difference...), "\n")
		}
		switch {
		case c.Error != "":
			out.Error = &junitProblem{Message: c.Error, Trace: c.Trace}
		case !c.Passed:
			out.Failure = &junitProblem{Message: c.Failure, Trace: c.Trace}
		}
		suite.Cases = append(suite.Cases, out)
	}
	body, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: suite}, "", "  ")
	return fmt.Appendf(nil, "%s%s\n", xml.Header, body), err
}
