//go:build !amd64

package pattern

func fastestPull() pullFunc { return pullPortable }
