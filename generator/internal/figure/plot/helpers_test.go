package plot_test

import "urok/generator/internal/testkit/figuretest"

var (
	body       = figuretest.Body
	firstFrame = figuretest.FirstFrame
	panels     = figuretest.Panels
	run        = figuretest.Run
	russian    = figuretest.Russian
	testEnv    = figuretest.Env
	try        = figuretest.Try
	valuesOf   = figuretest.ValuesOf
	wantAll    = figuretest.WantAll
	wantNone   = figuretest.WantNone
)
