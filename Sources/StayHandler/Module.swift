// The StayHandler module.
