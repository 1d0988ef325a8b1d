// The StayServerTests module.
