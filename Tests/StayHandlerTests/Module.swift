// The StayHandlerTests module.
