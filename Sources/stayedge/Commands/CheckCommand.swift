/// `stayedge check`.
enum CheckCommand: Command {
    private static let file = Operand("FILE", help: "The catalog: a file or a postgresql:// URL.")

    static let syntax = Syntax(
        name: "check",
        summary: "Read a catalog and report each problem by row and field.",
        operands: [file],
        options: CatalogFlags.all,
        examples: ["check listings.json"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        throw CommandFailure("check is not part of this build.")
    }
}
