import Glibc

/// A reader to feed arbitrary bytes to. It may refuse them, but must not crash, hang or accept nonsense.
enum Target: String, CaseIterable {
    case json, csv, xlsx, values, ical, rates, config, index, query, parameters, interpret, filter, cursor, snapshot

    static let chosen: Target = {
        if let target = getenv("FUZZ_TARGET").flatMap({ Target(rawValue: String(cString: $0)) }) { return target }
        print("Set FUZZ_TARGET to one of: \(allCases.map(\.rawValue).joined(separator: " "))")
        exit(2)
    }()

    func run(_ input: [UInt8]) {
        switch self {
        case .json, .csv, .xlsx: CatalogTargets.catalog(input)
        case .values: CatalogTargets.values(input)
        case .ical: CatalogTargets.feed(input)
        case .rates: CatalogTargets.rates(input)
        case .config: CatalogTargets.config(input)
        case .index: ServerTargets.index(input)
        case .query: ServerTargets.query(input)
        case .parameters: ServerTargets.parameters(input)
        case .interpret: ServerTargets.interpret(input)
        case .filter: ServerTargets.filter(input)
        case .cursor: ServerTargets.cursor(input)
        case .snapshot: SnapshotTarget.run(input)
        }
    }
}
