/// Turns a request into a response: the `Handler`, or your own routes and middleware around it.
///
/// A server calls it on many threads at once, and calls it again for a search that it has moved to a slower lane.
public protocol Responder: Sendable {
    func respond(to request: Request) -> Response
}
