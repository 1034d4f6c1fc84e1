package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"gpuwhy/knowledge"
	"gpuwhy/steps"
	"gpuwhy/steps/compare"
	"gpuwhy/tui/report"
)

func newCompareCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "compare SNAPSHOT...",
		Short:   "Show what differs between two snapshots, or many as a table",
		Example: "  gpuwhy compare hers.json mine.json\n  gpuwhy compare lab/*.json",
		RunE: func(cmd *cobra.Command, names []string) error {
			team, err := teamProfile(cmd)
			if err != nil {
				return err
			}
			machines, err := judgeSnapshots(names, team.Advice)
			switch {
			case err != nil:
				return err
			case len(machines) < 2:
				return errors.New("give two or more snapshots, saved with gpuwhy check --json")
			case len(machines) == 2:
				fmt.Print(report.Differences(machines[0], machines[1]))
			default:
				fmt.Print(report.LabText(machines))
			}
			return nil
		},
	}
}

func judgeSnapshots(names []string, advice map[knowledge.CauseID]string) ([]compare.Machine, error) {
	byFile, failures := make([][]compare.Machine, len(names)), make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for i, name := range names {
		group.Go(func() error {
			saved, err := readInput(name, readSnapshots)
			for _, s := range saved {
				verdict, _ := steps.Walk(steps.Case{Goal: s.Goal, Facts: s.Facts, Advice: advice})
				byFile[i] = append(byFile[i], compare.Machine{Name: cmp.Or(s.Host, name), Facts: s.Facts, Verdict: verdict})
			}
			failures[i] = err
			return nil
		})
	}
	_ = group.Wait() // every failure is kept, not only the first
	hosts := map[string]int{}
	for _, m := range slices.Concat(byFile...) {
		hosts[m.Name]++
	}
	for i, machines := range byFile {
		if len(machines) == 1 && hosts[machines[0].Name] > 1 { // before and after: only the file tells them apart
			machines[0].Name = names[i]
		}
	}
	return slices.Concat(byFile...), errors.Join(failures...)
}
