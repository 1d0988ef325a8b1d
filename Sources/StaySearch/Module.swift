// The StaySearch module.
