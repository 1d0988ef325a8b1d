// The StayLive module.
