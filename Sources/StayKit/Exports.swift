// A user needs one import. The `stayedge` binary takes the same declarations from their own modules, since this one
// brings a JSON library that would slow its every CGI start.
@_exported import StayHandler
@_exported import StayModel
@_exported import StayServer
