//go:build !amd64 || purego

package vec

func fastest() kernels { return portable }
