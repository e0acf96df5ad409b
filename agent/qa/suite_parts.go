package qa

import (
	"cmp"
	"slices"
)

// role returns the role with a name, or the zero Role.
func (s *Suite) role(name string) Role {
	if i := slices.IndexFunc(s.Roles, func(r Role) bool { return r.Name == name }); i >= 0 {
		return s.Roles[i]
	}
	return Role{}
}

func (r Role) asCase() Case {
	return Case{Name: r.Name, Settings: Settings{Facts: r.Facts, Secrets: r.Secrets}, Script: r.Script}
}

// Variables returns the names of the variables that the suite reads.
func (s *Suite) Variables() []string {
	var names []string
	for _, c := range s.parts() {
		for _, f := range c.Facts {
			names = append(names, f.Env)
		}
		for _, named := range c.Secrets {
			names = append(names, named.Env)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), isBlank)
}

// parts returns the suite's own settings, its roles and its cases, each as a case.
func (s *Suite) parts() []Case {
	parts := []Case{{Name: s.Name, Settings: s.Settings, Script: Script{Start: s.BaseURL}}}
	for _, role := range s.Roles {
		parts = append(parts, role.asCase())
	}
	return append(parts, s.Cases...)
}

// over returns the settings, with what they leave open taken from the suite's.
func (s Settings) over(suite Settings) Settings {
	t, u := s.Thresholds, suite.Thresholds
	return Settings{
		Files: slices.Concat(s.Files, suite.Files), Irreversible: cmp.Or(s.Irreversible, suite.Irreversible),
		Wait: cmp.Or(s.Wait, suite.Wait), Timeout: cmp.Or(s.Timeout, suite.Timeout), MaxSteps: cmp.Or(s.MaxSteps, suite.MaxSteps),
		Thresholds: Thresholds{cmp.Or(t.Done, u.Done), cmp.Or(t.Stuck, u.Stuck), cmp.Or(t.OffPath, u.OffPath), cmp.Or(t.Verify, u.Verify), cmp.Or(t.Risk, u.Risk)},
	}
}
