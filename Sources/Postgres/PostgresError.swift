/// A failure of PostgreSQL or of the way to it, in one line that never holds a password.
package struct PostgresError: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// The SQLSTATE, when the server refused a statement.
    package let state: String?

    /// Whether the server found fault with the SQL or the data, so that reconnecting would not help.
    package var isAboutTheStatement: Bool { state?.hasPrefix("42") == true || state?.hasPrefix("22") == true }

    init(_ message: String, state: String? = nil) {
        description = message.split(whereSeparator: \.isWhitespace).joined(separator: " ")
        self.state = state
    }
}
