// Whoever writes JSON or folds text also handles bytes.
@_exported import StaySystem
