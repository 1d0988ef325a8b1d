/// A subcommand of `stayedge`. Its help, manual page and shell completion all come from `syntax`.
protocol Command: Sendable {
    static var syntax: Syntax { get }

    /// Does the work. A thrown error is printed by its description; a `UsageError` exits with 2, any other with 1.
    static func run(_ arguments: Arguments) throws -> ExitStatus
}

enum ExitStatus: Int32 {
    case success = 0
    /// The command was understood, and failed or found problems.
    case failure = 1
    /// The command line itself is wrong.
    case usage = 2
}

/// A mistake in the command line.
struct UsageError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}

/// A failure that needs no more than its message.
struct CommandFailure: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}
