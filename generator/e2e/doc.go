// Package e2e holds the tests that read built sites in a browser, as a student would.
package e2e
