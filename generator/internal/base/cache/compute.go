package cache

import (
	"context"
	"encoding/gob"
	"strings"
)

// Compute returns one aspect of an input, such as the draws of a model or one of its figures. On a miss it runs
// compute, once however many ask at the same time, and stores the result by gob. Errors are not stored.
// With a nil cache it only computes. Under [Background.Begin] it may fail with [ErrPending].
func Compute[T any](
	ctx context.Context, c *Cache, input Key, aspect string, compute func(context.Context) (*T, error),
) (*T, error) {
	if c == nil {
		return compute(ctx)
	}
	key := KeyOf("computed", string(input[:]), aspect)
	fill := func(ctx context.Context) (string, error) {
		return c.fill(ctx, key, func() (string, error) {
			value, err := compute(ctx)
			if err != nil {
				return "", err
			}
			var encoded strings.Builder
			err = gob.NewEncoder(&encoded).Encode(value)
			return encoded.String(), err
		})
	}
	encoded, found := c.Get(key)
	var err error
	switch round, inBackground := ctx.Value(roundKey{}).(*Round); {
	case found:
	case inBackground:
		encoded, err = round.ask(input, key, fill)
	default:
		encoded, err = fill(ctx)
	}
	if err != nil {
		return nil, err
	}
	// A fresh result is decoded too, so that it cannot differ from a stored one.
	value := new(T)
	return value, gob.NewDecoder(strings.NewReader(encoded)).Decode(value)
}

// fill computes a missing entry, or waits for the caller that is computing it.
func (c *Cache) fill(ctx context.Context, key Key, compute func() (string, error)) (string, error) {
	done := make(chan struct{})
	defer close(done)
	for {
		other, taken := c.filling.LoadOrStore(key, done)
		if !taken {
			break
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
	defer c.filling.Delete(key)
	if value, found := c.Get(key); found {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		c.Put(key, value)
	}
	return value, err
}
