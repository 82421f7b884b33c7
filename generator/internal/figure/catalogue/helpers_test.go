package catalogue_test

import "urok/generator/internal/testkit/figuretest"

var (
	body         = figuretest.Body
	checkOutputs = figuretest.CheckOutputs
	chinese      = figuretest.Chinese
	firstFrame   = figuretest.FirstFrame
	near         = figuretest.Near
	panels       = figuretest.Panels
	readTestData = figuretest.ReadData
	run          = figuretest.Run
	russian      = figuretest.Russian
	try          = figuretest.Try
	valuesOf     = figuretest.ValuesOf
	wantAll      = figuretest.WantAll
	wantNone     = figuretest.WantNone
)
