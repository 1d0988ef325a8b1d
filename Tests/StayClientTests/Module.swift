// The StayClientTests module.
