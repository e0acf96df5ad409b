package vec

func fastest() kernels { return portable }
