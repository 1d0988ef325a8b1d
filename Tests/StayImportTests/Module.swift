// The StayImportTests module.
