/// `stayedge import`.
enum ImportCommand: Command {
    private static let source = Operand("SOURCE", choices: ["inside-airbnb"], help: "Whose export this is.")
    private static let listings = Operand("LISTINGS", help: "The listings file, gzipped or not.")
    private static let calendar = Option("calendar", value: "FILE", help: "The calendar file, gzipped or not.")
    private static let currency = Option("currency", value: "CODE", required: true, help: "The currency of the prices.")
    private static let out = Option("out", value: "FILE", required: true, help: "The catalog to write.")

    static let syntax = Syntax(
        name: "import",
        summary: "Turn an Inside Airbnb export into a catalog.",
        operands: [source, listings],
        options: [calendar, currency, out],
        examples: ["import inside-airbnb listings.csv.gz --currency EUR --out city.json"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        throw CommandFailure("import is not part of this build.")
    }
}
