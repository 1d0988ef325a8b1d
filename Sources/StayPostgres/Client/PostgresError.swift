import StayEngine

/// A failure of PostgreSQL or of the way to it, in one line that never holds a password.
package struct PostgresError: Error, Equatable, CustomStringConvertible {
    package let description: String
    /// The SQLSTATE, when the server refused a statement.
    package let state: String?

    /// Whether the server found fault with the SQL or the data, so that reconnecting would not help.
    package var isAboutTheStatement: Bool { ["0A", "42", "22", "3F"].contains(state?.prefix(2)) }

    /// Whether this server does not have the feature, or keeps it from this role.
    package var isAboutAFeature: Bool { state == "0A000" || isAboutPrivilege }

    /// Whether a lock was not to be had in time.
    package var isAboutALock: Bool { state == "55P03" }

    /// Whether the role lacks a privilege, or row-level security is in its way.
    package var isAboutPrivilege: Bool { state == "42501" }

    init(_ message: String, state: String? = nil) {
        // In a misspelt location, a password can become part of the name of a host or a database.
        let line = Address.maskingAssignment(
            in: message.split(whereSeparator: \.isWhitespace).joined(separator: " "))
        let isRecoveryConflict = state == "40001" || line.contains("conflict with recovery")
        description = isRecoveryConflict ? "\(line); \(Self.standbyAdvice)" : line
        self.state = state
    }

    private static let standbyAdvice =
        "to let a standby finish long reads, set hot_standby_feedback = on there, or raise max_standby_streaming_delay"
}
