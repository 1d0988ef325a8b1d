// The StayFormats module.
