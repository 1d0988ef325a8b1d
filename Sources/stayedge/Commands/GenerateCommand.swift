/// `stayedge generate`.
enum GenerateCommand: Command {
    private static let listings = Option("listings", value: "N", default: "1000", help: "How many listings.")
    private static let seed = Option("seed", value: "S", default: "1", help: "The same seed gives the same catalog.")
    private static let out = Option("out", value: "FILE", required: true, help: "The catalog to write.")

    static let syntax = Syntax(
        name: "generate",
        summary: "Write a synthetic catalog.",
        options: [listings, seed, out],
        examples: ["generate --listings 5000 --seed 1 --out sample.json"]
    )

    static func run(_ arguments: Arguments) throws -> ExitStatus {
        throw CommandFailure("generate is not part of this build.")
    }
}
