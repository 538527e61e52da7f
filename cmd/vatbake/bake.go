package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ebitenvat/vat/internal/filekind"
	"github.com/ebitenvat/vat/internal/paths"
	"github.com/ebitenvat/vat/internal/setting"
	"github.com/ebitenvat/vat/recipe"
)

func bakeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "bake MODEL|RECIPE.toml",
		Short: "Bake a model, or the models of a recipe",
		Long:  "Bake a glTF or FBX model into a .vat. With no flags it takes every clip.\nFlags override a recipe.",
		Example: "  vatbake bake knight.glb -o knight.vat\n" +
			"  vatbake bake knight.glb --clip Idle --clip Walk --socket hand.r\n" +
			"  vatbake bake knight.toml --dry-run",
		Args: oneFile,
	}
	s := newSettings(cmd.Flags())
	s.defineBake()
	noGraph := cmd.Flags().Bool("no-graph", false, "Leave out the recipe's graph.")
	dryRun := cmd.Flags().Bool("dry-run", false, "Print the estimate and write nothing.")
	asJSON := cmd.Flags().Bool("json", false, "Print the report as JSON.")
	s.defineLimits()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if filekind.Of(args[0]) == filekind.Model && !*dryRun {
			if err := checkNotFromRecipe(&recipe.Model{Path: args[0], Output: s.given.Output}); err != nil {
				return err
			}
		}
		jobs, err := openJobs(args[0], s)
		if err != nil {
			return err
		}
		for _, job := range jobs {
			if *noGraph {
				job.Options.Graph = nil
			}
		}
		work := bakeJobs
		if *dryRun {
			work = estimateJobs
		}
		reports, err := work(cmd, jobs)
		return errors.Join(err, printReports(cmd.OutOrStdout(), reports, *asJSON))
	}
	return cmd
}

// openJobs imports a model, or those of a recipe.
func openJobs(path string, s *settings) ([]*recipe.Job, error) {
	models := []recipe.Model{{Path: path}}
	switch filekind.Of(path) {
	case filekind.VAT:
		if _, err := loadAsset(path, s.given.MaxBytes); err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("%s: this is already baked; name the model that it came from", path)
	case filekind.Recipe:
		r, err := recipe.Load(path)
		if err != nil {
			return nil, err
		}
		if models = r.Models; len(models) > 1 && s.given.Output != "" {
			return nil, fmt.Errorf("%s: -o names one file, but the recipe has %d models; give each an output there", path, len(models))
		}
		if models[0].Dir != "." {
			// The flags' paths start at the working directory, and not at the recipe's folder.
			setting.MapPaths(&s.given, paths.Abs)
		}
	}
	var jobs []*recipe.Job
	for i := range models {
		s.apply(&models[i])
	}
	for i := range models {
		job, err := models[i].Open(&recipe.OpenOptions{Others: models})
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}

// estimateJobs also returns the estimate of a bake that does not fit.
func estimateJobs(cmd *cobra.Command, jobs []*recipe.Job) (reports []report, err error) {
	for _, job := range jobs {
		outputs, outputErr := job.Outputs()
		if outputErr != nil {
			return nil, outputErr
		}
		estimate, refusal := job.Estimate(cmd.Context())
		if err = errors.Join(err, refusal); estimate != nil {
			warn(cmd, messages(estimate.Warnings))
			reports = append(reports, bakeReport(outputs[0], estimate, false))
		}
	}
	return reports, err
}

func bakeJobs(cmd *cobra.Command, jobs []*recipe.Job) ([]report, error) {
	// From here an interrupt must not kill the process, which may be writing.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	update, finish := newProgress(cmd.ErrOrStderr())
	results, err := recipe.BakeAll(ctx, jobs, func(job int, stage string, done float64) {
		update(stage, (float64(job)+done)/float64(len(jobs)))
	})
	finish()
	for _, result := range results {
		warn(cmd, messages(result.Report.Warnings))
	}
	if err != nil {
		return nil, err
	}
	return convert(results, func(result recipe.Result) report {
		r := bakeReport(result.Outputs[0], result.Report, true)
		r.Tables = sizes(result.Asset.Info().Tables)
		return r
	}), nil
}
