package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/ebitenvat/vat/asset"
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
	noGraph := cmd.Flags().Bool("no-graph", false, "leave out the recipe's graph")
	dryRun := cmd.Flags().Bool("dry-run", false, "print the estimate and write nothing")
	asJSON := cmd.Flags().Bool("json", false, "print the report as JSON")
	s.defineLimits()

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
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
	switch kindOf(path) {
	case vatFile:
		if _, err := loadAsset(path, s.given.MaxBytes); err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("%s: this is already baked; name the model that it came from", path)
	case recipeFile:
		r, err := recipe.Load(path)
		if err != nil {
			return nil, err
		}
		if models = r.Models; len(models) > 1 && s.given.Output != "" {
			return nil, fmt.Errorf("%s: -o names one file, but the recipe has %d models; give each an output there", path, len(models))
		}
		if models[0].Dir != "." {
			s.detach()
		}
	}
	var jobs []*recipe.Job
	for i := range models {
		s.apply(&models[i])
		job, err := models[i].Open(nil)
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
			warn(cmd, estimate.Warnings)
			reports = append(reports, bakeReport(outputs[0], estimate, false))
		}
	}
	return reports, err
}

// bakeJobs writes nothing until every model is baked.
func bakeJobs(cmd *cobra.Command, jobs []*recipe.Job) ([]report, error) {
	outputs, err := distinctOutputs(jobs)
	if err != nil {
		return nil, err
	}
	// From here an interrupt must not kill the process, which may be writing.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	assets, reports := make([]*asset.Asset, len(jobs)), make([]report, len(jobs))
	for i, job := range jobs {
		if assets[i], reports[i], err = bakeJob(ctx, cmd, job, outputs[i]); err != nil {
			return nil, err
		}
	}
	for i, job := range jobs {
		warnings, err := job.Save(ctx, assets[i])
		if err != nil {
			return nil, err
		}
		warn(cmd, warnings)
		reports[i].Warnings = append(reports[i].Warnings, warnings...)
	}
	return reports, nil
}

// distinctOutputs returns each job's .vat.
func distinctOutputs(jobs []*recipe.Job) (vats []string, err error) {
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
		vats = append(vats, paths[0])
	}
	return vats, nil
}

func bakeJob(ctx context.Context, cmd *cobra.Command, job *recipe.Job, output string) (*asset.Asset, report, error) {
	var finish func()
	job.Options.Progress, finish = newProgress(cmd.ErrOrStderr())
	a, result, err := job.Bake(ctx)
	finish()
	if err != nil {
		return nil, report{}, err
	}
	warn(cmd, result.Warnings)
	r := bakeReport(output, result, true)
	r.Tables = sizes(a.Info().Tables)
	return a, r, nil
}
