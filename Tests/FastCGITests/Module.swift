// The FastCGITests module.
