/// `stayedge compile`.
enum CompileCommand: Command {
    private static let file = Operand("FILE", help: "The catalog: a file or a postgresql:// URL.")
    private static let out = Option("out", value: "FILE", required: true, help: "The snapshot to write.")

    static let syntax = Syntax(
        name: "compile",
        summary: "Write a snapshot that opens without parsing.",
        operands: [file],
        options: [out] + CatalogFlags.all,
        examples: ["compile listings.json --out listings.snapshot"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        throw CommandFailure("compile is not part of this build.")
    }
}
