// Package testkit is the wing that only tests import: it drives browsers, and reads drawings back by their axes.
package testkit
