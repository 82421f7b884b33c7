package directive_test

import "urok/generator/internal/testkit/figuretest"

var (
	attribute    = figuretest.Attribute
	body         = figuretest.Body
	checkOutputs = figuretest.CheckOutputs
	chinese      = figuretest.Chinese
	firstFrame   = figuretest.FirstFrame
	lessonOf     = figuretest.LessonOf
	near         = figuretest.Near
	readTestData = figuretest.ReadData
	run          = figuretest.Run
	russian      = figuretest.Russian
	testEnv      = figuretest.Env
	themeStrings = figuretest.Strings
	try          = figuretest.Try
	typeset      = figuretest.Typeset
	valuesOf     = figuretest.ValuesOf
	wantAll      = figuretest.WantAll
	wantNone     = figuretest.WantNone
	wantValues   = figuretest.WantValues
)
