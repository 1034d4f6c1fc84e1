// Package redact replaces what could identify a person or a machine.
package redact

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gpuwhy/knowledge"
)

type rule struct {
	pattern     *regexp.Regexp
	replacement string
}

// places are where user and host names stand. The first group is the user, the second the host.
var places = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`(?i)(?:/(?:home\w*|users|scratch|run/media|media)/|\\+users\\+)([\w.-]+(?: [\w.-]+\\)?)()`),
		regexp.MustCompile(`\b([\w.+-]+)@([A-Za-z0-9][\w.-]*)`),
		regexp.MustCompile(`()\d\d:\d\d:\d\d\S* ([A-Za-z][\w.-]*) [\w./-]+(?:\[\d+\])?: `),
		regexp.MustCompile(`()\bLinux ([\w.-]+) \d+\.\d+\.\d+`),
		regexp.MustCompile(`()(?:DISPLAY=|[Dd]isplay[: "']+|network |SSH )([A-Za-z][\w.-]*):\d`),
	}
})

var rules = sync.OnceValue(func() []rule {
	r := func(pattern, replacement string) rule { return rule{regexp.MustCompile(pattern), replacement} }
	return []rule{
		r(`(?i)\b(https?://)[^/\s:@]+:[^/\s@]+@`, "${1}SECRET@"),
		r(`(?i)([\w-]*(?:token|secret|passw(?:or)?d|api[_-]?key|access[_-]?key)[\w-]*["']?(?:=|: ?))["']?[^\s"']+["']?`, "${1}SECRET"),
		r(`(?i)(--[\w-]*(?:token|secret|password|key) |\bbearer )\S+`, "${1}SECRET"),
		r(`\b(?:gh[pousr]_|github_pat_|hf_|sk-|glpat-|xox[bp]-|nvapi-|AKIA|eyJ)[\w.-]{16,}`, "SECRET"),
		r(`(?i)\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`, "UUID"),
		r(`(?i)(\bserial(?: n(?:umber|o))?\s*[:=]\s*)\w{6,}`, "${1}SERIAL"),
		r(`(?i)\b[0-9a-f]{2}(?::[0-9a-f]{2}){5}\b`, "ADDRESS"),
	}
})

var (
	addressLike = regexp.MustCompile(`(?i)(?:(?:version|release|driver|v|cudnn|tensorrt|server|xorg)\W{0,3}|\.so\.|[a-z]-)?\b(?:\d+(?:\.\d+){3,}(?:-\w+)?|[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){2,7}\w*)`)
	word        = regexp.MustCompile(`[\pL\pN_]+(?:[.-][\pL\pN_]+)*`)
)

// ordinary holds the words that mean something in a report. A user or host with such a name is
// replaced only where it plainly stands as a name.
var ordinary = sync.OnceValue(func() map[string]bool {
	text := "root admin test dev work data local localhost lib bin usr main app build python server node default none ok"
	for _, cause := range knowledge.Causes() {
		knowledge.MapStrings(*cause, func(s string) string { text += " " + s; return s })
	}
	words := map[string]bool{}
	for _, w := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }) {
		words[w] = true
	}
	return words
})

// For returns a function that redacts a line. It knows the names in the facts, so it also finds
// them where nothing marks them as names.
func For(facts knowledge.Facts) func(string) string {
	names := map[string]string{}
	learn := func(name, replacement string) {
		name = strings.ToLower(strings.TrimSuffix(name, `\`))
		if len(name) > 1 && !ordinary()[name] && strings.ContainsFunc(name, func(r rune) bool { return r > '9' }) {
			names[name] = replacement
		}
	}
	shortHost, _, _ := strings.Cut(facts.Host.Value, ".")
	learn(facts.Host.Value, "HOST")
	learn(shortHost, "HOST")
	for _, user := range facts.Users.Value {
		learn(user, "USER")
	}
	knowledge.MapStrings(facts, func(text string) string { return replacePlaces(text, learn) })

	return func(text string) string {
		for _, r := range rules() {
			text = r.pattern.ReplaceAllString(text, r.replacement)
		}
		text = replacePlaces(addressLike.ReplaceAllStringFunc(text, replaceAddress), func(string, string) {})
		return word.ReplaceAllStringFunc(text, func(w string) string { return replaceName(w, names) })
	}
}

// replaceName also looks inside compounds such as "alice-env" and "lab7.example.org".
func replaceName(compound string, names map[string]string) string {
	if replacement, known := names[strings.ToLower(compound)]; known {
		return replacement
	}
	if host, _, dotted := strings.Cut(compound, "."); dotted && names[strings.ToLower(host)] == "HOST" {
		return "HOST"
	}
	if at := strings.LastIndexAny(compound, "._-"); at >= 0 {
		return replaceName(compound[:at], names) + compound[at:at+1] + replaceName(compound[at+1:], names)
	}
	return compound
}

func replacePlaces(text string, learn func(name, replacement string)) string {
	for _, place := range places() {
		for _, spans := range slices.Backward(place.FindAllStringSubmatchIndex(text, -1)) {
			if strings.HasPrefix(text[spans[0]:], "pci@") {
				continue
			}
			for i, replacement := range []string{"HOST", "USER"} {
				from, to := spans[4-2*i], spans[5-2*i]
				if name := strings.TrimSuffix(text[from:to], `\`); !slices.Contains([]string{"", "localhost", "SECRET", "ADDRESS"}, name) {
					learn(name, replacement)
					text = text[:from] + replacement + text[from+len(name):]
				}
			}
		}
	}
	return text
}

// replaceAddress leaves alone what only looks like an address: a version, a time, a PCI slot.
func replaceAddress(match string) string {
	address, err := netip.ParseAddr(match)
	if err != nil || address.IsLoopback() || address.IsUnspecified() || address.Is6() && !strings.ContainsAny(match, "0123456789") {
		return match
	}
	return "ADDRESS"
}
