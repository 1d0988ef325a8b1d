// The StayRules module.
