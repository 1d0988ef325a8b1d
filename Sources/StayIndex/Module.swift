// The StayIndex module.
