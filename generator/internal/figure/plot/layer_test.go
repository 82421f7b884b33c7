package plot_test

import "testing"

func TestNoSeriesLooksLikeThePosterior(t *testing.T) {
	for _, arguments := range []string{
		`layers=[curve(x, key=post), curve("2*x")]`,
		`y=[x] layers=[curve("2*x", key=post)]`,
		`data=shuffled.csv layers=[curve("y*x", each=3), curve(x, key=post)]`,
	} {
		page := body(run(t, "plot x=[0,1] "+arguments))
		wantAll(t, page, "ink-post", "ink-s2")
		wantNone(t, page, "ink-s1")
	}
}
