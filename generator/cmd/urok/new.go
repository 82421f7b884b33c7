package main

type newCommand struct{}
