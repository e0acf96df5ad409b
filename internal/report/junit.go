package report

import (
	"encoding/xml"
	"fmt"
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
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Trace   string `xml:",chardata"`
}

// JUnit returns a run of the named suite as JUnit XML.
func JUnit(name string, seconds float64, cases []Case) ([]byte, error) {
	totals := Count(cases)
	suite := junitSuite{Name: name, Tests: totals.Total, Failures: totals.Failed, Errors: totals.Errors, Time: fmt.Sprintf("%.3f", seconds)}
	for _, c := range cases {
		out := junitCase{Name: c.Name, ClassName: name, File: c.File, Line: c.Line, Time: fmt.Sprintf("%.3f", c.Seconds)}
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
