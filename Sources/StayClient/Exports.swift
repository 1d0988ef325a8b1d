// An app needs one import.
@_exported import StayModel
