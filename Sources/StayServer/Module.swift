// The StayServer module.
