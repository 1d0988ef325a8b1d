// The StayModel module.
