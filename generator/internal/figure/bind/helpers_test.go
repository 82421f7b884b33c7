package bind_test

import "urok/generator/internal/testkit/figuretest"

var (
	attribute    = figuretest.Attribute
	body         = figuretest.Body
	checkOutputs = figuretest.CheckOutputs
	lessonOf     = figuretest.LessonOf
	run          = figuretest.Run
	russian      = figuretest.Russian
	wantAll      = figuretest.WantAll
	wantValues   = figuretest.WantValues
)
