/// A failure of PostgreSQL or of the way to it, in one line that never holds a password.
package struct PostgresError: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// The SQLSTATE, when the server refused a statement.
    package let state: String?

    init(_ message: String, state: String? = nil) {
        description = message.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        self.state = state
    }
}
