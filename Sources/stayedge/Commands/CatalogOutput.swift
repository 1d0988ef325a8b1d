import StaySources
import StaySystem
import StayWriting

/// The `--out` of the commands that write a catalog.
struct CatalogOutput {
    static let option = Option(
        "out", value: "FILE", required: true,
        help: "The catalog to write: FILE.json, FILE.sqlite or a PostgreSQL or MySQL URL.")
    static let force = Option("force", help: "Replace what is at --out, even if stayedge did not write all of it.")

    /// Fit to print: without any password.
    let name: String
    private let writer: any CatalogWriter
    private let isForced: Bool

    init(_ arguments: Arguments) throws {
        let location = try arguments.value(Self.option)
        guard let writer = Location.writer(for: location) else {
            throw arguments.invalid(
                Self.option, expected: "a name that ends in .json or .sqlite, or a PostgreSQL or MySQL URL")
        }
        self.writer = writer
        isForced = arguments.isSet(Self.force)
        name = Location.masking(location)
    }

    func write(_ catalog: CatalogContent, count: Int, from sources: [String] = []) throws {
        let progress = ProgressLine()
        defer { progress.clear() }
        try writer.write(
            catalog.counting { progress.show("Writing listings", done: $0, of: count) },
            WritingOptions(isForced: isForced, readers: Readers(of: sources)))
    }
}
