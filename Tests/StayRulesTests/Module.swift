// The StayRulesTests module.
