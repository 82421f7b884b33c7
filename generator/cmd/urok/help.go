package main

import (
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/figure/directive"
)

type helpCommand struct {
	Topic string `arg:"" optional:"" help:"A command, such as build, or a directive, such as map."`
}

func (c *helpCommand) Run(running *kong.Context) error {
	topic := strings.ToLower(strings.Trim(c.Topic, "<> "))
	if manual, ok := directive.Help(topic); ok {
		fmt.Print(manual)
		return nil
	}
	path, err := kong.Trace(running.Kong, strings.Fields(topic))
	if err != nil || path.Error != nil {
		topics := directive.Names()
		for _, command := range running.Model.Children {
			topics = append(topics, command.Name)
		}
		if closest := diag.DidYouMean(topic, topics); closest != "" {
			return usagef("there is no command or directive %q; %s", c.Topic, closest)
		}
		return usagef("there is no command or directive %q", c.Topic)
	}
	if err := path.PrintUsage(false); err != nil {
		return err
	}
	if topic == "" {
		fmt.Printf("\nDirectives, which \"urok help NAME\" explains:\n%s", directive.Summary())
	}
	return nil
}
