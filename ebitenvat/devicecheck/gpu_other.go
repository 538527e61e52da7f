//go:build !js

package main

import "github.com/ebitenvat/vat/ebitenvat/devicecheck/internal/report"

func describeGPU(r *report.Report) {
	r.Fact("GPU", "(Ebitengine does not tell; please add its name and its driver's version)")
}
