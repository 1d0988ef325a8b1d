// The StayImport module.
