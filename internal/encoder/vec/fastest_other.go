//go:build (!amd64 && !arm64) || purego

package vec

func fastest() kernels { return portable }
