package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"gpuwhy/knowledge"
	"gpuwhy/steps"
	"gpuwhy/tui/report"
)

func newReportCommand() *cobra.Command {
	var t target
	var output string
	var force, unredacted bool
	cmd := &cobra.Command{
		Use:     "report [FILE...]",
		Short:   "Write Markdown that is fit to post",
		Long:    "Reports on this machine, or on the files. Names, home folders, addresses, UUIDs, serials and tokens are replaced.",
		Example: "  gpuwhy report -o report.md\n  gpuwhy report error.txt",
		RunE: func(cmd *cobra.Command, names []string) error {
			verdict, facts, err := judgeForReport(cmd, &t, names)
			if err != nil {
				return err
			}
			doc := report.Post(verdict, facts, version)
			if !unredacted {
				doc = doc.Redacted(facts)
			}
			if output == "" {
				_, err = fmt.Print(doc.Markdown())
			} else if err = writeNew(output, doc.Markdown(), force); errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s exists; choose another name, or replace it with --force", output)
			}
			return err
		},
	}
	t.addFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `FILE`")
	cmd.Flags().BoolVar(&force, "force", false, "replace the file if it exists")
	cmd.Flags().BoolVar(&unredacted, "no-redact", false, "keep names, addresses and ids")
	return cmd
}

func judgeForReport(cmd *cobra.Command, t *target, names []string) (steps.Verdict, knowledge.Facts, error) {
	if len(t.hosts) > 1 || len(names) > 0 && (len(t.hosts) > 0 || t.from+t.demo != "") {
		return steps.Verdict{}, knowledge.Facts{}, errors.New("a report is about one machine: give files, or one of --host, --from and --demo")
	}
	if err := t.prepare(cmd); err != nil {
		return steps.Verdict{}, knowledge.Facts{}, err
	}
	defer t.close()
	if len(names) > 0 {
		known, err := readEvidence(names)
		verdict, _ := steps.Walk(steps.Case{Goal: cmp.Or(knowledge.Goal(t.goal), known.Goal), Facts: known.Facts, Advice: t.profile.Advice})
		return verdict, known.Facts, err
	}
	if info, err := os.Stdin.Stat(); err == nil && info.Mode()&fs.ModeNamedPipe != 0 && len(t.hosts) == 0 && t.from+t.demo == "" {
		complain(errors.New("this report is about this machine; for one about piped text, use: gpuwhy report -"))
	}
	s, err := t.openReachable(cmd.Context())
	if err != nil {
		return steps.Verdict{}, knowledge.Facts{}, err
	}
	c, verdict := steps.Run(cmd.Context(), s.Case, s.Source)
	if t.demo != "" {
		verdict.Notes = append(verdict.Notes, s.Notice)
	}
	return verdict, c.Facts, nil
}
