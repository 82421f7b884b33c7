package clock

import (
	"testing"
	"time"
)

func TestAnswersAreKeptAndChecked(t *testing.T) {
	past, future := time.Now().Add(-time.Hour), time.Now().Add(time.Hour)
	if !Passed(past) || Passed(future) {
		t.Fatal("the past and the future are confused")
	}
	answers := Given()
	if passed, asked := answers[future.Unix()]; !asked || passed || !answers[past.Unix()] || !answers.Hold() {
		t.Errorf("got %v, which should hold", answers)
	}
	if before := (Answers{past.Unix(): false}); before.Hold() {
		t.Error("an answer holds although its date has since passed")
	}
}
