package recipe

import (
	"context"
	"fmt"

	"github.com/ebitenvat/vat/asset"
	"github.com/ebitenvat/vat/bake"
)

// Result is what [BakeAll] made of one job.
type Result struct {
	Outputs []string // as [Job.Outputs]
	Asset   *asset.Asset
	// Report also has the warnings of [Job.Save], once the job is written.
	Report  *bake.Report
	Written bool
}

// BakeAll bakes every job and only then saves them, so that a failed bake leaves
// all outputs as they were. It returns a result for each job that was baked, even
// with an error. Unless it is nil, progress stands in for the jobs' own, and is
// also told the job's index. The jobs are not changed.
func BakeAll(ctx context.Context, jobs []*Job, progress func(job int, stage string, done float64)) ([]Result, error) {
	outputs, err := distinctOutputs(jobs)
	if err != nil {
		return nil, err
	}
	var results []Result
	for i, shared := range jobs {
		job := *shared
		if progress != nil {
			job.Options.Progress = func(stage string, done float64) { progress(i, stage, done) }
		}
		a, report, err := job.Bake(ctx)
		if err != nil {
			return results, err
		}
		results = append(results, Result{Outputs: outputs[i], Asset: a, Report: report})
	}
	for i, job := range jobs {
		r := &results[i]
		warnings, err := job.Save(ctx, r.Asset)
		if err != nil {
			return results, err
		}
		r.Written = true
		r.Report.Warnings = append(r.Report.Warnings, warnings...)
	}
	return results, nil
}

func distinctOutputs(jobs []*Job) (outputs [][]string, err error) {
	taken := make(map[string]bool)
	for _, job := range jobs {
		paths, err := job.Outputs()
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			if taken[path] {
				return nil, fmt.Errorf("two models would write %s; give their outputs different names", path)
			}
			taken[path] = true
		}
		outputs = append(outputs, paths)
	}
	return outputs, nil
}
