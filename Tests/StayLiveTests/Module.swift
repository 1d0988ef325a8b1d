// The StayLiveTests module.
