// The StayClient module.
