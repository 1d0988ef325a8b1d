// The StaySearchTests module.
