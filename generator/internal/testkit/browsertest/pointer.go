package browsertest

import (
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point is a place in the window, in CSS pixels.
type Point struct{ X, Y float64 }

// Hover moves the mouse.
func (tab *Tab) Hover(p Point) {
	tab.t.Helper()
	tab.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, p.X, p.Y))
}

// Drag moves the mouse with its button held.
func (tab *Tab) Drag(from, to Point) {
	tab.t.Helper()
	left := []chromedp.MouseOption{chromedp.ButtonLeft, chromedp.ClickCount(1)}
	tab.Do(
		chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, from.X, from.Y, left...),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, to.X, to.Y, left...),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, to.X, to.Y, left...),
	)
}

// ClickTimes makes a double or a triple click.
func (tab *Tab) ClickTimes(p Point, times int) {
	tab.t.Helper()
	for count := 1; count <= times; count++ {
		tab.Do(chromedp.MouseClickXY(p.X, p.Y, chromedp.ClickCount(count)))
	}
}

// Tap touches the screen and lets go.
func (tab *Tab) Tap(p Point) {
	tab.t.Helper()
	tab.Do(chromedp.TapXY(p.X, p.Y))
}

// Swipe draws a finger in a straight line. It rests before it lifts, so the page is not flung further.
func (tab *Tab) Swipe(from, to Point) {
	tab.t.Helper()
	const steps, rests = 10, 5
	touch := func(kind input.DispatchTouchEventType, fingers ...*input.TouchPoint) {
		Call(tab, input.DispatchTouchEvent,
			input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, fingers...)})
	}
	touch(input.DispatchTouchEventTypeTouchStart, &input.TouchPoint{X: from.X, Y: from.Y})
	for i := range steps + rests {
		share := min(float64(i+1)/steps, 1)
		touch(input.DispatchTouchEventTypeTouchMove, &input.TouchPoint{
			X: from.X + share*(to.X-from.X), Y: from.Y + share*(to.Y-from.Y),
		})
		tab.Exec(`new Promise(requestAnimationFrame)`)
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
}
