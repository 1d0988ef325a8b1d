/// `stayedge track`.
enum TrackCommand: Command {
    private static let database = Operand("DATABASE", help: "A SQLite file or a postgresql:// URL.")

    static let syntax = Syntax(
        name: "track",
        summary: "Add a change log to a database, so that edits apply without a full reload.",
        operands: [database],
        examples: ["track listings.sqlite"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        throw CommandFailure("track is not part of this build.")
    }
}
