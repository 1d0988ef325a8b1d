// The StaySupport module.
